package hub

import (
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/record"
)

// maxRecord leaves room for the longest match, saved again with indentation and in UTF-16.
const maxRecord = 16 << 20

// ErrUnreadable means that [Verify] could not check a record, as opposed to finding it false.
var ErrUnreadable = record.ErrUnreadable

// ErrSealed means that [Verify] was given the public form of a sealed record, which has nothing to check. The error is [ErrUnreadable] too.
var ErrSealed = record.ErrSealed

// Verify replays the record of a match of one of the games. It checks the
// commitment, every draw and move, the final view and the results, and gives a
// short account of the match or the first difference. The record may be in
// UTF-8 or UTF-16, laid out in any way.
func Verify(from io.Reader, list ...*games.Game) (account string, err error) {
	data, err := io.ReadAll(io.LimitReader(from, maxRecord+1))
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	if len(data) > maxRecord {
		return "", fmt.Errorf("%w: it is over 16 MiB, which no record is", ErrUnreadable)
	}
	// JSON starts with ASCII, so a zero byte shows UTF-16 even without a byte order mark.
	encoding := unicode.UTF8
	if len(data) >= 2 && (data[0] == 0 || data[1] == 0) {
		encoding = unicode.UTF16(unicode.Endianness(data[1] == 0), unicode.IgnoreBOM)
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data) // these replace what they cannot decode
	return record.Verify(data, list)
}
