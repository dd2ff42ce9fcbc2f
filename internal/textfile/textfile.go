// Package textfile reads a file that a person has written, and says on which line a mistake is.
package textfile

import (
	"bytes"
	"fmt"
	"io/fs"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// File is a text in UTF-8, with no byte order mark.
type File struct {
	Name string
	Text []byte
}

// Read takes UTF-8, and UTF-16 that has a byte order mark.
func Read(files fs.FS, name string) (File, error) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return File{}, err
	}
	text, fault := Decode(data)
	file := File{name, text}
	if fault >= 0 {
		return file, file.ErrorAt(fault, "this is not UTF-8; save the file in that encoding")
	}
	return file, nil
}

// Decode is Read for bytes that came from elsewhere. The fault is the offset in the text of the first thing that is no character, or -1.
func Decode(data []byte) (text []byte, fault int) {
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // what cannot be decoded becomes utf8.RuneError
	return text, bytes.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 })
}

// ErrorAt names the file, and the line that has the byte at an offset.
func (f File) ErrorAt(offset int, format string, args ...any) error {
	return f.ErrorOn(1+bytes.Count(f.Text[:max(0, offset)], []byte("\n")), format, args...)
}

// ErrorOn names the file and a line.
func (f File) ErrorOn(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", f.Name, line, fmt.Sprintf(format, args...))
}
