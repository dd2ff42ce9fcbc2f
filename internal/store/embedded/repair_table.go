package embedded

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/objstorage"
	"github.com/cockroachdb/pebble/v2/sstable"
	"github.com/cockroachdb/pebble/v2/sstable/block"
	"github.com/cockroachdb/pebble/v2/sstable/block/blockkind"
	"github.com/cockroachdb/pebble/v2/sstable/rowblk"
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
	if err := s.closeDB(); err != nil {
		s.failWrite(err)
		return
	}
	for _, path := range paths {
		loss, err := s.repairTable(path)
		if err != nil {
			s.cfg.Log.Error().Err(err).Str("file", path).Msg("a table is damaged and cannot be repaired; restore a backup")
		} else {
			s.cfg.Log.Error().Str("file", path).Str("lost", loss).Msg("a table was damaged, and is rewritten with what could be read; check the disk")
		}
		s.damage.tried.Store(path, true)
	}
	if err := s.openDB(); err != nil {
		s.fail(fmt.Errorf("cannot reopen the data directory after a repair: %w", err))
	}
	s.damage.repairs.Add(1)
}

func (s *Store) repairTable(path string) (loss string, err error) {
	old, err := s.readFile(path)
	if err != nil {
		return "", err
	}
	format := pebbleFormat.MaxTableFormat()
	var fresh objstorage.MemObj
	w := sstable.NewRawWriter(&fresh, sstable.WriterOptions{TableFormat: format})
	loss = copyReadableBlocks(old, w)
	if err := w.Close(); err != nil {
		return "", err
	}
	// The manifest has the table's size. The footer is found from the end, and all else by its offset.
	table, padding := fresh.Data(), len(old)-len(fresh.Data())
	if padding < 0 {
		return "", errors.New("what is left does not fit the table's size")
	}
	return loss, s.replaceDamaged(path, slices.Insert(table, len(table)-format.FooterSize(), make([]byte, padding)...))
}

// copyReadableBlocks says in words what it has left out.
func copyReadableBlocks(table []byte, w sstable.RawWriter) (loss string) {
	var file objstorage.MemObj
	_ = file.Write(table) // to memory
	r, err := sstable.NewReader(context.Background(), &file, sstable.ReaderOptions{})
	if err != nil {
		return "the whole table"
	}
	defer r.Close()
	layout, err := r.Layout()
	if err != nil {
		return "the whole table"
	}
	lost := 0
	for _, data := range layout.Data {
		if copyBlock(r, data.Handle, w) != nil {
			lost++
		}
	}
	return fmt.Sprintf("%d of %d blocks", lost, len(layout.Data))
}

func copyBlock(r *sstable.Reader, at block.Handle, w sstable.RawWriter) error {
	noMetadata := func(*block.Metadata, []byte) error { return nil }
	data, err := r.BlockReader().Read(context.Background(), block.NoReadEnv, nil, at, blockkind.SSTableData, noMetadata)
	if err != nil {
		return err
	}
	defer data.Release()
	order := pebble.DefaultComparer
	it, err := rowblk.NewIter(order.Compare, order.ComparePointSuffixes, order.Split, data.BlockData(), block.NoTransforms)
	if err != nil {
		return err
	}
	it.SetHasValuePrefix(true)
	for kv := it.First(); kv != nil && err == nil; kv = it.Next() {
		err = w.Add(kv.K, kv.InPlaceValue(), false)
	}
	return errors.Join(err, it.Close())
}
