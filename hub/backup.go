package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/parlor/parlor/internal/backup"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store/embedded"
)

var errBackupOnRedis = &kindError{errors.ErrUnsupported, backup.ErrOnRedis}

// WriteBackup writes the embedded store, as it runs, as one file for [Restore]. The file has every move that was
// acknowledged before the call. After an error, what was written is of no use. On Redis the error is [errors.ErrUnsupported].
func (h *Hub) WriteBackup(ctx context.Context, to io.Writer) error {
	err := h.parts.admin.WriteBackup(ctx, to)
	switch {
	case errors.Is(err, backup.ErrOnRedis):
		return errBackupOnRedis
	case protocol.RateLimited.Is(err):
		return &kindError{ErrUnavailable, err}
	}
	return withKind(err)
}

// Backup copies the embedded store, as it runs, into a new directory inside its own. A server started
// on that directory has everything up to this moment. On Redis its error is [errors.ErrUnsupported].
func (h *Hub) Backup() (dir string, err error) {
	directory, ok := h.parts.store.(*embedded.Store)
	if !ok {
		return "", errBackupOnRedis
	}
	if err := h.parts.gate.Enter(); err != nil {
		return "", withKind(err)
	}
	defer h.parts.gate.Leave()
	return directory.Backup()
}

// Restore makes a data directory of a backup file, and gives its path. Data is as in [Config], and must
// be empty or not there. Restore refuses a file that is not a whole backup, and leaves nothing after an error.
func Restore(ctx context.Context, file, data string) (dir string, err error) {
	dir, err = dataDir(data)
	if err != nil {
		return "", fmt.Errorf("there is no default data directory: %w", err)
	}
	return dir, backup.Restore(ctx, file, dir)
}

func (s *settings) readBackupDir() (err error) {
	if s.BackupDir == "" {
		return nil
	}
	if s.Redis != "" {
		return blame("BackupDir", backup.ErrOnRedis)
	}
	s.BackupDir, err = filepath.Abs(s.BackupDir)
	return blame("BackupDir", err)
}
