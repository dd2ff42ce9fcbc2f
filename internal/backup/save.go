package backup

import (
	"cmp"
	"os"
	"path/filepath"
)

// partialSuffix ends the name of a file that is being written.
const partialSuffix = ".partial"

// Save has write make a backup, and gives it its name only once it is whole and on the disk. Only its owner can read the file.
func Save(path string, write func(*os.File) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+partialSuffix)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	err = write(file)
	if err == nil {
		err = cmp.Or(Check(file), file.Sync())
	}
	if err := cmp.Or(err, file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync() // which Windows cannot do
		_ = dir.Close()
	}
	return nil
}
