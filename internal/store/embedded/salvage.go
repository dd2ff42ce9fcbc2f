package embedded

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"
	"slices"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/objstorage"
	"github.com/cockroachdb/pebble/v2/sstable"
	"github.com/cockroachdb/pebble/v2/sstable/block"
	"github.com/cockroachdb/pebble/v2/sstable/block/blockkind"
	"github.com/cockroachdb/pebble/v2/sstable/rowblk"
)

// A table is its blocks of data, a filter, an index, its properties and a
// footer. Each block is followed by a byte for its compression, and a checksum.

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksumIs compares a CRC with the four bytes in which Pebble has stored one.
func checksumIs(sum uint32, stored []byte) bool {
	return bits.RotateLeft32(sum, 17)+0xa282ead8 == binary.LittleEndian.Uint32(stored)
}

// salvageTable makes a table of the same size, as the manifest demands, from the blocks that are intact.
// It says in words what is lost.
func salvageTable(damaged []byte) (table []byte, loss string, err error) {
	var from, to objstorage.MemObj
	_ = from.Write(slices.Clone(damaged)) // to memory, and it may spoil what it is given
	format := pebbleFormat.MaxTableFormat()
	c := blockCopier{to: sstable.NewRawWriter(&to, sstable.WriterOptions{TableFormat: format})}
	c.from.Init(&from, block.ReaderOptions{LoggerAndTracer: noTracer{}}, block.ChecksumTypeCRC32c)

	if indexed, err := indexedBlocks(&from); err == nil {
		loss = c.copyIndexed(indexed)
	} else {
		loss = c.copyFromStart(damaged)
	}
	if err := c.to.Close(); err != nil {
		return nil, "", err
	}
	if table = to.Data(); len(table) > len(damaged) {
		return nil, "", errors.New("what is left does not fit the table's size")
	}
	// The footer is found from the end, and all else by its offset.
	return slices.Insert(table, len(table)-format.FooterSize(), make([]byte, len(damaged)-len(table))...), loss, nil
}

// checkVersion reads a table's version from its footer. That has no checksum, and Pebble panics at some wrong ones.
func checkVersion(table io.ReaderAt, size int64) error {
	const versionFromEnd = 12
	var version [4]byte
	if _, err := table.ReadAt(version[:], size-versionFromEnd); err != nil {
		return err
	}
	if _, want := pebbleFormat.MaxTableFormat().AsTuple(); binary.LittleEndian.Uint32(version[:]) != want {
		return fmt.Errorf("%w: a table has the wrong version", pebble.ErrCorruption)
	}
	return nil
}

func indexedBlocks(table *objstorage.MemObj) ([]block.HandleWithProperties, error) {
	if err := checkVersion(bytes.NewReader(table.Data()), table.Size()); err != nil {
		return nil, err
	}
	r, err := sstable.NewReader(context.Background(), table, sstable.ReaderOptions{})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	layout, err := r.Layout()
	if err != nil {
		return nil, err
	}
	return layout.Data, nil
}

// blockAt needs no index: a block ends where its checksum follows. It stops at the filter.
func blockAt(table []byte, start uint64) (at block.Handle, ok bool) {
	rest, sum := table[start:], uint32(0)
	for n := 0; n+block.TrailerLen <= len(rest); n++ {
		if sum = crc32.Update(sum, castagnoli, rest[n:n+1]); checksumIs(sum, rest[n+1:]) {
			return block.Handle{Offset: start, Length: uint64(n)}, !isFilter(rest[:n])
		}
	}
	return at, false
}

// isFilter knows a Bloom filter by its shape: lines of 64 bytes, one byte more, and the number of lines.
func isFilter(data []byte) bool {
	return len(data)%64 == 5 && int(binary.LittleEndian.Uint32(data[len(data)-4:])) == len(data)/64
}

// noTracer is for a block reader, which needs one when a read is slow.
type noTracer struct{ pebble.LoggerAndTracer }

func (noTracer) IsTracingEnabled(context.Context) bool { return false }

type blockCopier struct {
	from    block.Reader
	to      sstable.RawWriter
	lastKey []byte
}

func (c *blockCopier) copyIndexed(blocks []block.HandleWithProperties) (loss string) {
	lost := 0
	for _, at := range blocks {
		if c.copy(at.Handle) != nil {
			lost++
		}
	}
	return fmt.Sprintf("%d of %d blocks", lost, len(blocks))
}

func (c *blockCopier) copyFromStart(table []byte) (loss string) {
	kept := 0
	for at, ok := blockAt(table, 0); ok && c.copy(at) == nil; kept++ {
		at, ok = blockAt(table, at.Offset+at.Length+block.TrailerLen)
	}
	return fmt.Sprintf("the index, and any blocks after the first %d", kept)
}

func (c *blockCopier) copy(at block.Handle) error {
	noMetadata := func(*block.Metadata, []byte) error { return nil }
	data, err := c.from.Read(context.Background(), block.NoReadEnv, nil, at, blockkind.SSTableData, noMetadata)
	if err != nil {
		return err
	}
	defer data.Release()
	order := pebble.DefaultComparer
	it, err := rowblk.NewIter(order.Compare, order.ComparePointSuffixes, order.Split, data.BlockData(), block.NoTransforms)
	if err != nil {
		return err
	}
	defer it.Close()
	for kv := it.First(); kv != nil; kv = it.Next() {
		value := kv.InPlaceValue()
		if kv.Kind() > pebble.InternalKeyKindSet && kv.Kind() != pebble.InternalKeyKindSetWithDelete || bytes.Compare(kv.K.UserKey, c.lastKey) < 0 {
			return errors.New("the block is an index")
		}
		if kv.Kind() == pebble.InternalKeyKindSet && len(value) > 0 {
			value = value[1:] // after a byte that says where the value is, which is always here
		}
		if err := c.to.Add(kv.K, value, false); err != nil {
			return err
		}
		c.lastKey = append(c.lastKey[:0], kv.K.UserKey...)
	}
	return nil
}
