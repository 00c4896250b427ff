// Command pack makes a release archive whose bytes depend only on the names and
// contents of the files, which the tar and zip of different systems do not.
//
//	pack -epoch SECONDS FOLDER ARCHIVE.tar.gz
//	pack -epoch SECONDS FOLDER ARCHIVE.zip
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"io"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

func main() {
	log.SetFlags(0)
	epoch := flag.Int64("epoch", 0, "the date of every file, in Unix seconds")
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: pack -epoch SECONDS FOLDER ARCHIVE")
	}
	if err := pack(flag.Arg(0), flag.Arg(1), time.Unix(*epoch, 0).UTC()); err != nil {
		log.Fatal("pack: ", err)
	}
}

type file struct {
	name     string
	mode     fs.FileMode
	contents []byte
}

func pack(folder, archive string, date time.Time) error {
	files, err := readFolder(folder)
	if err != nil {
		return err
	}
	write := writeTarGz
	if strings.HasSuffix(archive, ".zip") {
		write = writeZip
	}
	var out bytes.Buffer
	if err := write(&out, files, date); err != nil {
		return err
	}
	return os.WriteFile(archive, out.Bytes(), 0o644)
}

// readFolder returns the files in order of name, each under the folder's own name.
func readFolder(folder string) (files []file, err error) {
	tree := os.DirFS(folder)
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		f := file{name: path.Join(filepath.Base(folder), name), mode: 0o644}
		if info.Mode()&0o100 != 0 {
			f.mode = 0o755
		}
		f.contents, err = fs.ReadFile(tree, name)
		files = append(files, f)
		return err
	})
	return files, err
}

func writeTarGz(out io.Writer, files []file, date time.Time) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		header := tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.contents)), ModTime: date}
		if err := archive.WriteHeader(&header); err != nil {
			return err
		}
		if _, err := archive.Write(f.contents); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(out io.Writer, files []file, date time.Time) error {
	archive := zip.NewWriter(out)
	for _, f := range files {
		header := zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: date}
		header.SetMode(f.mode)
		w, err := archive.CreateHeader(&header)
		if err != nil {
			return err
		}
		if _, err := w.Write(f.contents); err != nil {
			return err
		}
	}
	return archive.Close()
}
