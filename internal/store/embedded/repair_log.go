package embedded

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/record"
	"github.com/cockroachdb/pebble/v2/wal"
)

// Pebble takes damage in its log or its manifest for the file's end, and drops all that follows
// without a word. Its reader cannot go on past damage, so both are first read here.
//
// They are made of chunks, as package record describes: a checksum of 4 bytes, a length of 2,
// a type of 1, in a log the log's number in 4, and then a part of a record.
const (
	typeAt = 6
	// The types of a manifest's chunks. Those of a log are higher by logTypes.
	wholeChunk, firstChunk, middleChunk, lastChunk = 1, 2, 3, 4
	logTypes                                       = 4
)

// chunkFormat tells a file's chunks from what an earlier use of the same file has left.
type chunkFormat struct {
	typeOffset byte
	number     []byte
}

// startsChunk looks only at the header.
func (f chunkFormat) startsChunk(data []byte) bool {
	return len(data) > typeAt && data[typeAt] >= f.typeOffset+wholeChunk && data[typeAt] <= f.typeOffset+lastChunk &&
		bytes.HasPrefix(data[typeAt+1:], f.number)
}

// chunk reads the intact chunk that data starts with. If there is none, size is 0.
func (f chunkFormat) chunk(data []byte) (kind byte, part []byte, size int) {
	if !f.startsChunk(data) {
		return 0, nil, 0
	}
	start := typeAt + 1 + len(f.number)
	end := start + int(binary.LittleEndian.Uint16(data[4:]))
	if end > len(data) {
		return 0, nil, 0
	}
	if !checksumIs(crc32.Checksum(data[typeAt:end], castagnoli), data) {
		return 0, nil, 0
	}
	return data[typeAt] - f.typeOffset, data[start:end], end
}

// records gives a file's intact records, the number of damaged places before the last of
// them, and whether a broken chunk follows it. A power cut can leave one of those.
func (f chunkFormat) records(data []byte) (intact [][]byte, holes int, brokenEnd bool) {
	var begun []byte // nil unless a record's chunks are all intact so far
	end := 0         // of the last intact chunk
	for at := 0; at < len(data); at++ {
		kind, part, size := f.chunk(data[at:])
		if size == 0 {
			continue
		}
		if at-end > typeAt+len(f.number) { // more than the padding at the end of a block
			holes, begun = holes+1, nil
		}
		if kind == wholeChunk || kind == firstChunk {
			begun = []byte{}
		}
		if begun != nil {
			begun = append(begun, part...)
			if kind == wholeChunk || kind == lastChunk {
				intact, begun = append(intact, begun), nil
			}
		}
		end, at = at+size, at+size-1
	}
	return intact, holes, f.startsChunk(data[end:])
}

// repairLogs rewrites each damaged log with its intact records.
func (s *Store) repairLogs() error {
	logs, err := wal.Scan(wal.Dir{FS: s.fs, Dirname: s.databasePath()})
	for _, log := range logs {
		_, path := log.SegmentLocation(0)
		err = errors.Join(err, s.repairLog(path, uint32(log.Num)))
	}
	return err
}

func (s *Store) repairLog(path string, number uint32) error {
	data, err := s.readFile(path)
	if err != nil {
		return err
	}
	intact, holes, brokenEnd := chunkFormat{logTypes, binary.LittleEndian.AppendUint32(nil, number)}.records(data)
	if holes == 0 && (!brokenEnd || s.readOnly) { // Pebble passes over a broken end by itself
		return nil
	}
	if s.readOnly {
		return errors.New("its log is damaged; " + repairAdvice)
	}
	if holes == 0 {
		s.cfg.Log.Warn().Str("file", path).Msg("the log's last write is unreadable and is dropped; unless a crash cut it short, check the disk")
	} else {
		s.cfg.Log.Error().Str("file", path).Int("places", holes).Int("kept", len(intact)).
			Msg("the log was damaged, and is rewritten with the writes that could be read; check the disk")
	}
	var fresh bytes.Buffer
	w := record.NewWriter(&fresh)
	for _, batch := range intact {
		_, _ = w.WriteRecord(batch) // Close gives any error
	}
	if err := w.Close(); err != nil {
		return err
	}
	return s.replaceDamaged(path, fresh.Bytes())
}

// checkManifest refuses a damaged list of tables, since Pebble would delete those that it then misses.
func (s *Store) checkManifest() error {
	found, err := pebble.Peek(s.databasePath(), s.fs)
	if err != nil || !found.Exists {
		return err
	}
	data, err := s.readFile(found.ManifestFilename)
	if _, holes, _ := (chunkFormat{}).records(data); holes > 0 {
		return fmt.Errorf("%s, which lists its tables, is damaged; restore a backup", found.ManifestFilename)
	}
	return err
}
