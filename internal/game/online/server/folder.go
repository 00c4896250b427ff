package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"tetris/internal/game/online/contest"
	"tetris/internal/game/store/replaystore"
	"tetris/scores"
)

// FolderIn returns the folder of the server of a data folder.
func FolderIn(dataFolder string) string { return filepath.Join(dataFolder, "server") }

// FindFolder is FolderIn for a server or a host that has kept something. It also takes the server's
// folder itself, or a copy of it under another name.
func FindFolder(dataFolder string) (string, error) {
	if dataFolder == "" {
		return "", errors.New("there is no home folder to keep the server's data in; name one with --data-dir")
	}
	for _, folder := range []string{FolderIn(dataFolder), dataFolder} {
		for _, part := range []string{playersIn(folder), string(contest.In(folder))} {
			if _, err := os.Stat(part); !errors.Is(err, fs.ErrNotExist) {
				return folder, err
			}
		}
	}
	return "", fmt.Errorf("no server has kept anything in %s; name its folder with --data-dir", dataFolder)
}

func playersIn(folder string) string { return filepath.Join(folder, "players") }

// ReadTables returns the tables of the server with a folder, as they are or as its next start would
// make them. It needs no server, and does not disturb one. Trouble with one player's files is logged.
func ReadTables(folder string, log *slog.Logger) (scores.Board, error) {
	players := newPlayers(playersIn(folder), log)
	if err := players.readAll(); err != nil && !errors.Is(err, fs.ErrNotExist) { // A host has contests, and no players.
		return scores.Board{}, err
	}
	t := newTables(log)
	t.readOnly = true
	for _, p := range players.all() {
		games, err := t.readBest(p)
		if err != nil {
			log.Warn("cannot read a player's games", "player", p.id, "error", err)
			continue
		}
		for _, path := range replaystore.In(p.folder).Unsettled() {
			if g, proved := t.prove(path); proved && games.add(g) {
				t.show(p, games)
			}
		}
	}
	close(t.loaded)
	return t.board(context.Background())
}
