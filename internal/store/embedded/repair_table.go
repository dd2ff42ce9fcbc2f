package embedded

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
)

// damagedTables has the tables in which Pebble has met damage. Left as it is, such a table fails
// each read that passes through it, even of a new room, and each compaction, until writes stall.
type damagedTables struct {
	// repairs counts the times that the database was reopened after a repair.
	repairs atomic.Int64
	// tried is true of a table's path once its repair has begun. None is tried twice.
	tried sync.Map
}

func (d *damagedTables) note(info pebble.DataCorruptionInfo) { d.tried.LoadOrStore(info.Path, false) }

func (d *damagedTables) waiting() (paths []string) {
	for path, tried := range d.tried.Range {
		if tried == false {
			paths = append(paths, path.(string))
		}
	}
	return paths
}

// checkingFS checks the version of each table that Pebble opens.
type checkingFS struct{ vfs.FS }

func (c checkingFS) Open(name string, options ...vfs.OpenOption) (vfs.File, error) {
	f, err := c.FS.Open(name, options...)
	if err != nil || !strings.HasSuffix(name, ".sst") {
		return f, err
	}
	info, err := f.Stat()
	if err == nil {
		err = checkVersion(f, info.Size())
	}
	if err != nil {
		_ = f.Close()
		return nil, err
	}
	return f, nil
}

// repairTables rewrites the damaged tables while the database is closed. Other calls wait.
func (s *Store) repairTables() {
	if len(s.damage.waiting()) == 0 {
		return
	}
	s.dbMu.Lock()
	defer s.dbMu.Unlock()
	paths := s.damage.waiting()
	if len(paths) == 0 || s.Ready() != nil {
		return
	}
	_ = s.reopenDB(func() {
		for _, path := range paths {
			loss, err := s.repairTable(path)
			if err != nil {
				s.cfg.Log.Error().Err(err).Str("file", path).Msg("a table is damaged and cannot be repaired; restore a backup")
			} else {
				s.cfg.Log.Error().Str("file", path).Str("lost", loss).Msg("a table was damaged, and is rewritten with what could be read; check the disk")
			}
			s.damage.tried.Store(path, true)
		}
	})
	s.damage.repairs.Add(1)
}

func (s *Store) repairTable(path string) (loss string, err error) {
	damaged, err := s.readFile(path)
	if err != nil {
		return "", err
	}
	table, loss, err := salvageTable(damaged)
	if err != nil {
		return "", err
	}
	return loss, s.replaceDamaged(path, table)
}
