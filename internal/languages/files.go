package languages

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	fastjson "github.com/segmentio/encoding/json"
	"golang.org/x/text/language"

	"github.com/parlor/parlor/internal/textfile"
)

// readFolder gives the texts of each file lang/xx.json, by the language's code.
func readFolder(files fs.FS, read func(textfile.File) (Texts, error)) (map[string]Texts, error) {
	if files == nil {
		return nil, nil
	}
	all := map[string]Texts{}
	names, _ := fs.Glob(files, "lang/[^.]*.json") // only a malformed pattern fails
	for _, name := range names {
		tag, err := language.Parse(strings.TrimSuffix(path.Base(name), ".json"))
		if base, _, _ := tag.Raw(); err != nil || base.String() == "und" {
			return nil, fmt.Errorf("%s: its name is not the code of a language; name it like fr.json or pt-BR.json", name)
		}
		if all[tag.String()] != nil {
			return nil, fmt.Errorf("%s: another file is for the language %s too; keep one of them", name, tag)
		}
		file, err := textfile.Read(files, name)
		if err != nil {
			return nil, err
		}
		all[tag.String()], err = read(file)
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// readBuiltIn is for the catalogues in the program, whose messages are too many to check at every start.
// The page shows a malformed one in English.
func readBuiltIn(file textfile.File) (texts Texts, err error) {
	if fastjson.Unmarshal(file.Text, &texts) != nil {
		return readTexts(file) // which says what is wrong, and where
	}
	return texts, nil
}

// readTexts checks a catalogue. An empty translation counts as a missing one.
func readTexts(file textfile.File) (Texts, error) {
	if wrong, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(file.Text, new(any))); ok {
		return nil, file.ErrorAt(int(wrong.Offset)-1, "this is not JSON: %v", wrong)
	}
	// The syntax is right, so the decoder cannot fail.
	decoder := json.NewDecoder(bytes.NewReader(file.Text))
	if start, _ := decoder.Token(); start != json.Delim('{') {
		return nil, file.ErrorAt(int(decoder.InputOffset()), `it must be one object, such as {"Resign": "Abandonner"}`)
	}
	texts := Texts{}
	for decoder.More() {
		token, _ := decoder.Token()
		key, _ := token.(string)
		value, _ := decoder.Token()
		at := int(decoder.InputOffset())
		translation, isString := value.(string)
		if !isString {
			return nil, file.ErrorAt(at, "the text for %q must be a string in quotes", key)
		}
		if earlier, found := texts[key]; found && earlier != translation {
			return nil, file.ErrorAt(at, "%q has another text further up; keep one of them", key)
		}
		if err := checkMessage(key, translation); err != nil {
			return nil, file.ErrorAt(at, "the text for %q is malformed: %v", key, err)
		}
		if translation != "" {
			texts[key] = translation
		}
	}
	return texts, nil
}
