package sketch

import (
	"errors"
	"fmt"
	"io/fs"

	"tetris/internal/led/avr"
	"tetris/internal/safefile"
)

// ReadEEPROM reads a file of the EEPROM's raw bytes. It gives nil for one that is empty or not there yet.
func ReadEEPROM(path string) ([]byte, error) {
	data, err := safefile.File{Path: path, Limit: avr.EEPROMSize}.Read()
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && len(data) == 0:
		return nil, nil
	case errors.Is(err, safefile.ErrTooLarge), err == nil && len(data) != avr.EEPROMSize:
		return nil, fmt.Errorf("%s is not an EEPROM's contents, which are %d raw bytes", path, avr.EEPROMSize)
	}
	return data, err
}
