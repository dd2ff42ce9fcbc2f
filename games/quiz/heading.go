package quiz

import (
	"slices"
	"strings"
	"unicode"
)

// column is what a heading says of the cells under it.
type column int

const (
	unknownColumn column = iota
	labelColumn          // the question's number or topic
	questionColumn
	rightColumn
	wrongColumn
	answerColumn // right or wrong, or with no title
)

// The words of a heading, in English, German and Spanish.
var (
	labelWords = strings.Fields(`no nr num number id topic category subject nummer lfd thema kategorie fach nº núm número numero
		tema categoría asignatura`)
	questionWords = strings.Fields(`question questions prompt frage fragen fragetext quizfrage aufgabe aufgaben pregunta preguntas enunciado`)
	rightWords    = strings.Fields(`right correct true solution key richtig richtige richtiges korrekt korrekte lösung loesung
		correcta correcto verdadera solución solucion`)
	wrongWords = strings.Fields(`wrong incorrect false distractor distractors other not falsch falsche falsches falschantwort distraktor
		andere nicht incorrecta incorrectas incorrecto falsa falsas falso errónea erróneas erronea distractores otra`)
	plainWords = strings.Fields(`answer answers option options choice alternative text the optional antwort antworten auswahl möglichkeit
		antwortmöglichkeit die der respuesta respuestas opción opcion opciones alternativa texto la de opcional`)
)

func columnTitled(title string) column {
	// Numbers and single letters say nothing, as in "Wrong 1" and "Option B".
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) })
	words = slices.DeleteFunc(words, func(word string) bool { return len(word) == 1 || slices.Contains(plainWords, word) })
	allAmong := func(lists ...[]string) bool {
		known := slices.Concat(lists...)
		return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(known, word) })
	}
	switch {
	case title == "#":
		return labelColumn
	case len(words) == 0:
		return answerColumn
	case allAmong(questionWords):
		return questionColumn
	case allAmong(labelWords, questionWords):
		return labelColumn
	case allAmong(rightWords):
		return rightColumn
	case allAmong(wrongWords, rightWords):
		return wrongColumn
	}
	return unknownColumn
}

func (c column) holdsAnswers() bool { return c == rightColumn || c == wrongColumn || c == answerColumn }

// heading has a column for each cell of the row that names them.
type heading []column

// readHeading gives nil for a row that may be a question, as "Frage; question; answer" is in a test of vocabulary.
func readHeading(cells []string) (h heading) {
	for _, title := range cells {
		h = append(h, columnTitled(title))
	}
	at := slices.Index(h, questionColumn)
	if at < 0 {
		return nil
	}
	for i := range at {
		if cells[i] == "" || strings.EqualFold(strings.Trim(cells[i], ".°"), "n") {
			h[i] = labelColumn
		}
	}
	namesBothKinds := slices.Contains(h, rightColumn) && slices.Contains(h, wrongColumn)
	if namesBothKinds && h[0] != unknownColumn || h.isPlain(at) {
		return h
	}
	return nil
}

// isPlain reports whether only labels come before the question's column, and answers right after it.
func (h heading) isPlain(question int) bool {
	next := h[question+1 : min(question+3, len(h))]
	return len(next) > 0 && !slices.ContainsFunc(next, func(c column) bool { return !c.holdsAnswers() }) &&
		!slices.ContainsFunc(h[:question], func(c column) bool { return c != labelColumn })
}

// order lists the columns to read from a table of this width: the question's, the right answer's, and then the wrong ones'.
// It reports false if the right answer's is in doubt, as in "Question; A; B; C; Correct", where the last column may hold a letter.
func (h heading) order(width int) (columns []int, ok bool) {
	var right, others []int
	for i := range max(width, len(h)) {
		switch {
		case i < len(h) && h[i] == rightColumn:
			right = append(right, i)
		case i >= len(h) || h[i].holdsAnswers():
			others = append(others, i)
		}
	}
	answers := slices.Concat(right, others)
	if len(right) == 0 {
		ok = h[answers[0]] != wrongColumn
	} else {
		ok = len(right) == 1 && !slices.Contains(h[:right[0]], answerColumn)
	}
	return append([]int{slices.Index(h, questionColumn)}, answers...), ok
}
