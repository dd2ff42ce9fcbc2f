package roster

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/parlor/parlor/internal/sheet"
)

// maxTitles is how many rows may stand above a heading.
const maxTitles = 6

// label is what a heading says of its column.
type label int

const (
	unknown label = iota
	firstName
	lastName
	// plainName is a whole name, but for "Name" beside "Vorname", and "Nombre" beside "Apellidos".
	plainName
	wholeName
	nickname
	noName
)

const (
	firstWords  = `first|given|fore|vor|ruf`
	lastWords   = `last|family|sur|nach|familien|zu|apellidos?`
	nameWords   = `names?|namen?|nombres?|nom`
	personWords = `(student|pupil|member|player|participant|learner|attendee)s?|child(ren)?|person(en|as?)?|people|who|wer|` +
		`(schue?ler|teilnehmer|spieler)(in|innen|n)?|schue?lerinnenundschue?ler|mitglied(er)?|kind(er)?|` +
		`alumn[oa]s?a?s?|alumnado|estudiantes?|miembros?|soci[oa]s?a?|jugador(a|es|as)?|participantes?` //nolint:misspell // Spanish
	otherWords = `n[or]?|num(ber|mer|ero)?|lfdnr|id|class|klasse|clase|curso|grade|year|form|group|gruppe|grupo|team|equipo|club|verein|` +
		`e?mail(address|adresse)?|correo(electronico)?|birthday|dateofbirth|birthdate|dob|geburts(tag|datum)|geb(datum)?|fecha(de)?nacimiento|` +
		`age|alter|edad|gender|sex|geschlecht|sexo|genero|phone|tel(efono?)?|address|adresse|direccion|city|town|ort|wohnort|ciudad|` +
		`notes?|notas?|bemerkung(en)?|rating|elo|dwz|middle(name|initial)?`
)

type knownLabel struct {
	label   label
	pattern *regexp.Regexp
}

// labels match a cell as [letters] gives it. The first that matches holds. Compiling them would slow every start.
var labels = sync.OnceValue(func() []knownLabel {
	return []knownLabel{
		{firstName, labelPattern(`(` + firstWords + `)(` + nameWords + `)|first|given|prenom|nombredepila|primernombre`)},
		{lastName, labelPattern(`(` + lastWords + `)(` + nameWords + `)|last|(primer|segundo|er|o)?apellidos?(paterno|materno)?`)},
		{plainName, labelPattern(nameWords)},
		{wholeName, labelPattern(personWords + `|(full|display|legal|voller|vollstandiger|anzeige)name|nombrecompleto|` +
			`((` + firstWords + `|` + lastWords + `|` + nameWords + `)(and|und|y)?){2,4}`)},
		{nickname, labelPattern(`nick(name)?|username|preferredname|spitzname|benutzername|apodo|alias|usuario`)},
		{noName, regexp.MustCompile(`^(` + otherWords + `)$`)},
	}
})

// labelPattern also allows for words that say whose name it is, as in "Student's first name" and "Nombre del alumno".
func labelPattern(words string) *regexp.Regexp {
	return regexp.MustCompile(`^((` + personWords + `)s?|your|dein|tu)?(` + words + `)((of|ofthe|des|der|del|dela|de)?(` + personWords + `)(e?s)?)?$`)
}

// title matches a line that names a list or sums it up, such as "Klasse 5b", "Team red:" and "Total: 28".
var title = regexp.MustCompile(`(?i):$|^(# |//)|^(class|klasse|clase|curso|grade|year|form|group|gruppe|grupo|total|summe|gesamt|anzahl|stand|page|seite|página):? ?\d|` +
	`^(class (list|roster|of)|list of|(klassen|namens|mitglieder|teilnehmer|schüler)liste|lista de|listado)\b|^(total|summe|gesamt)$`)

var brackets = regexp.MustCompile(`\(.*?\)`)

// letters gives the small letters of a text, without their accents, and without a remark in brackets.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) && r != 'º' {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(brackets.ReplaceAllString(text, "")))
}

func labelOf(cell string) label {
	word := letters(cell)
	for _, known := range labels() {
		// "Player 1" is somebody, and "Apellido 1" is not.
		if known.pattern.MatchString(word) && (known.label == lastName || !strings.ContainsFunc(cell, unicode.IsDigit)) {
			return known.label
		}
	}
	return unknown
}

// countLabels gives 0 for a row that is no heading. A person may be called Kind or Alter, so one label among other words is not enough.
func countLabels(row sheet.Row) int {
	known, others, sure := 0, 0, false
	for _, cell := range row.Cells[:min(len(row.Cells), maxColumns)] {
		label := labelOf(cell)
		switch {
		case label != unknown:
			known++
			sure = sure || label != noName && len(letters(cell)) > len("kind") || label == plainName
		case cell != "":
			others++
		}
	}
	if sure || known > others {
		return known
	}
	return 0
}

// splitHeading takes the heading and the titles out of the rows. A list may have titles and no heading.
func splitHeading(rows []sheet.Row, chosen *bool) (heading sheet.Row, body []sheet.Row) {
	if len(rows) == 0 || chosen != nil && !*chosen {
		return sheet.Row{}, rows
	}
	at, most := -1, 0
	for i, row := range rows[:min(len(rows), maxTitles+1)] {
		if count := countLabels(row); count > most && mayBeTitles(rows[:i], row) {
			at, most = i, count
		}
	}
	if at < 0 && standsOut(rows) {
		at = 0
	}
	if at >= 0 {
		heading = rows[at]
	}
	body = slices.DeleteFunc(slices.Clone(rows[at+1:]), func(row sheet.Row) bool {
		return slices.Equal(row.Cells, heading.Cells) || title.MatchString(row.Cells[0]) && !slices.ContainsFunc(row.Cells[1:], looksLikeName)
	})
	if chosen != nil && len(body) == len(rows) {
		return rows[0], rows[1:]
	}
	return heading, body
}

// mayBeTitles is false for rows that may as well be people.
func mayBeTitles(above []sheet.Row, heading sheet.Row) bool {
	if countLabels(heading) > 1 || len(above) == 0 {
		return true
	}
	namesColumn := slices.ContainsFunc(heading.Cells, func(cell string) bool { return labelOf(cell) == plainName })
	return namesColumn || !slices.ContainsFunc(above, func(row sheet.Row) bool { return !title.MatchString(row.Cells[0]) })
}

// standsOut finds a heading in unknown words: the first row is all words, and one of them stands above numbers or addresses.
func standsOut(rows []sheet.Row) bool {
	if len(rows) < 3 || slices.ContainsFunc(rows[0].Cells, isData) {
		return false
	}
	for column := range width(rows[:1]) {
		below := filled(rows[1:], column)
		if column > 0 && rows[0].Cells[column] != "" && len(below) > 1 && share(below, isData) == 1 {
			return true
		}
	}
	return false
}
