package backup

import (
	"context"
	"fmt"
	"os"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
)

// Restore makes a data directory of a backup. It checks the whole file before it makes anything.
func Restore(ctx context.Context, path, dir string) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot restore: %w", err)
	}
	defer file.Close()
	format, body, err := check(file)
	if err == nil {
		err = store.CheckFormat(format)
	}
	if err != nil {
		return fmt.Errorf("cannot restore %s: %w", path, err)
	}
	err = embedded.Create(dir, format, func(put func(key, value []byte) error) error { return readPairs(ctx, body, put) })
	if err != nil {
		return fmt.Errorf("cannot restore into %s: %w", dir, err)
	}
	return nil
}
