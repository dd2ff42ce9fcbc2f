// Package backup turns the embedded store into one file and back, and makes such a file each day.
//
// A file has the store's keys and values, not its files. So it holds nothing that has been deleted, names no path,
// and cannot be made of a store that is damaged. It is, in this order:
//
//	"Parlor backup, format N\n"   N is the version of what is stored
//	a gzip stream                 each key and each value, after its length as a varint
//	"\nend of backup SUM\n"       SUM is the SHA-256 of all that comes before, in hex
package backup

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
)

const (
	opening = "Parlor backup, format "
	closing = "\nend of backup "
	// endSize is the length of the closing, the sum and the last line break.
	endSize = int64(len(closing) + 2*sha256.Size + 1)
	// maxOpening is more than the first line can have.
	maxOpening = 64
	// maxValue is far more than any key or value has.
	maxValue = 256 << 20
)

var (
	errForeign = errors.New("it is not a Parlor backup; choose a file that the owner's page or --backup-dir made, and do not unpack it")
	errCut     = errors.New("it is cut short, or its end is damaged; download it again, or use another backup")
	errDamaged = errors.New("it is damaged, since its checksum does not match; download it again, or use another backup")
)

// write writes nothing before the store has been reached, and no end unless all has been read.
func write(ctx context.Context, from *embedded.Store, to io.Writer) error {
	sum := sha256.New()
	out := bufio.NewWriterSize(io.MultiWriter(to, sum), 64<<10)
	fmt.Fprintf(out, "%s%d\n", opening, store.Format)
	body, _ := gzip.NewWriterLevel(out, gzip.BestSpeed) // a level that exists
	var pair []byte
	err := from.Snapshot(func(key, value []byte) error {
		pair = appendSized(appendSized(pair[:0], key), value)
		_, err := body.Write(pair)
		return cmp.Or(err, ctx.Err())
	})
	if err != nil {
		return err
	}
	if err := cmp.Or(body.Close(), out.Flush()); err != nil {
		return err
	}
	_, err = to.Write(ending(sum.Sum(nil)))
	return err
}

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

func ending(sum []byte) []byte { return fmt.Appendf(nil, "%s%x\n", closing, sum) }

// Check reads a whole file, and says why it is not a backup as it was written.
func Check(file *os.File) error {
	_, _, err := check(file)
	return err
}

// check gives the format of what a file stores, and its gzip stream.
func check(file *os.File) (format string, body io.Reader, err error) {
	info, err := file.Stat()
	if err != nil {
		return "", nil, err
	}
	if info.IsDir() {
		return "", nil, errors.New("it is a directory; a copy of a data directory needs no restore, so give it to the server as --data")
	}
	if !info.Mode().IsRegular() {
		return "", nil, errors.New("it is not a plain file; save the backup in one first")
	}
	start, err := io.ReadAll(io.NewSectionReader(file, 0, maxOpening))
	if err != nil {
		return "", nil, err
	}
	size := info.Size() - endSize
	end, err := io.ReadAll(io.NewSectionReader(file, max(0, size), endSize))
	if err != nil {
		return "", nil, err
	}
	opens, closes := bytes.HasPrefix(start, []byte(opening)), size > 0 && bytes.HasPrefix(end, []byte(closing))
	switch {
	case len(start) == 0:
		return "", nil, errors.New("it is empty; download it again, or use another backup")
	case !closes && (opens || strings.HasPrefix(opening, string(start))):
		return "", nil, errCut
	case !closes:
		return "", nil, errForeign
	}
	sum := sha256.New()
	if _, err := io.Copy(sum, io.NewSectionReader(file, 0, size)); err != nil {
		return "", nil, err
	}
	line, _, hasLine := strings.Cut(string(start), "\n")
	if !opens || !hasLine || !bytes.Equal(end, ending(sum.Sum(nil))) {
		return "", nil, errDamaged
	}
	skip := int64(len(line) + 1)
	return strings.TrimPrefix(line, opening), io.NewSectionReader(file, skip, max(0, size-skip)), nil
}

// readPairs gives put each key and value of a file's gzip stream.
func readPairs(ctx context.Context, body io.Reader, put func(key, value []byte) error) error {
	plain, err := gzip.NewReader(body)
	if err != nil {
		return unreadable(err)
	}
	in := bufio.NewReader(plain)
	var key, value bytes.Buffer
	for ctx.Err() == nil {
		if _, err := in.Peek(1); errors.Is(err, io.EOF) {
			return nil
		}
		if err := cmp.Or(readSized(in, &key), readSized(in, &value)); err != nil {
			return unreadable(err)
		}
		if key.Len() == 0 {
			return unreadable(errors.New("a key is empty"))
		}
		if err := put(key.Bytes(), value.Bytes()); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func readSized(in *bufio.Reader, into *bytes.Buffer) error {
	size, err := binary.ReadUvarint(in)
	if err != nil {
		return err
	}
	if size > maxValue {
		return fmt.Errorf("a value has %d bytes", size)
	}
	into.Reset()
	_, err = io.CopyN(into, in, int64(size))
	return err
}

func unreadable(cause error) error {
	return fmt.Errorf("the backup's contents cannot be read (%w); use another backup", cause)
}
