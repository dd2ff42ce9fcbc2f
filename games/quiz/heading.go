package quiz

import (
	"slices"
	"strings"
	"unicode"
)

// The words of a heading, in English, German and Spanish.
var (
	questionWords = strings.Fields(`question questions prompt frage fragen fragetext quizfrage aufgabe aufgaben pregunta preguntas enunciado`)
	numberWords   = strings.Fields(`no nr num number nummer lfd nº núm número numero id`)
	rightWords    = strings.Fields(`right correct true solution key richtig richtige richtiges korrekt korrekte lösung loesung
		correcta correcto verdadera solución solucion`)
	wrongWords = strings.Fields(`wrong incorrect false distractor distractors other not falsch falsche falsches falschantwort distraktor andere nicht
		incorrecta incorrectas incorrecto falsa falsas falso errónea erróneas erronea distractores otra no`)
	plainWords = strings.Fields(`answer answers option options choice alternative text the optional antwort antworten auswahl möglichkeit
		antwortmöglichkeit die der respuesta respuestas opción opcion opciones alternativa texto la de opcional`)
)

// isHeading asks much of a row, since "Question; Frage; Antwort" is a real question in a test of vocabulary.
// Its first cell must say "question", and the next two "answer" in some way.
func isHeading(cells []string) bool {
	return len(cells) > 1 && says(cells[0], questionWords) && madeOf(cells[0], questionWords, plainWords) &&
		!slices.ContainsFunc(cells[1:min(3, len(cells))], func(cell string) bool { return !madeOf(cell, rightWords, wrongWords, plainWords) })
}

// isNumberedHeading is isHeading for a table whose first column has the questions' numbers.
func isNumberedHeading(cells []string) bool {
	return madeOf(cells[0], numberWords, questionWords) && isHeading(cells[1:])
}

// misplacesRightAnswer reports whether a heading has the right answer anywhere but in the column after the question.
func misplacesRightAnswer(heading []string) bool {
	return says(heading[1], wrongWords) ||
		slices.ContainsFunc(heading[2:], func(cell string) bool { return says(cell, rightWords) && !says(cell, wrongWords) })
}

// wordsOf leaves out numbers and single letters, as in "Wrong 1" and "Option B".
func wordsOf(cell string) []string {
	words := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.DeleteFunc(words, func(word string) bool { return len(word) == 1 })
}

func says(cell string, known []string) bool {
	return slices.ContainsFunc(wordsOf(cell), func(word string) bool { return slices.Contains(known, word) })
}

func madeOf(cell string, lists ...[]string) bool {
	known := slices.Concat(lists...)
	return !slices.ContainsFunc(wordsOf(cell), func(word string) bool { return !slices.Contains(known, word) })
}
