package quiz

import (
	"slices"

	"github.com/parlor/parlor/games"
)

const (
	// maxQuestions keeps a match of 60 players within the 10,000 steps that any match may have.
	maxQuestions      = 150
	maxQuestionLength = 300
	maxAnswerLength   = 120
	maxAnswers        = 4
	// bytesPerCharacter bounds a text whose characters have stacks of accents. No real script needs as many.
	bytesPerCharacter = 12
)

type question struct {
	text string
	// answers has the right one first.
	answers []string
}

// questionsOf takes a text that read has accepted.
func questionsOf(text string) (questions []question) {
	preview, _ := read(text)
	for _, row := range preview.Rows {
		questions = append(questions, question{row.Cells[0], row.Cells[1:]})
	}
	return questions
}

// read gives a row for each question: its text, its right answer and its wrong ones.
func read(text string) (games.Preview, error) {
	setAside, rows, err := arrange(games.Rows(text))
	if err != nil {
		return games.Preview{}, err
	}
	if len(rows) == 0 {
		return games.Preview{}, games.Refuse("there is no question in this text")
	}
	if len(rows) > maxQuestions {
		return games.Preview{}, rows[maxQuestions].Refuse("a quiz has at most {0} questions", maxQuestions)
	}
	for i, row := range rows {
		rows[i].Cells = closeGaps(row.Cells)
		if err := checkRow(rows[i]); err != nil {
			return games.Preview{}, err
		}
	}
	columns := []string{"Question", "Right answer", "Wrong answer", "Wrong answer", "Wrong answer"}
	return games.Preview{Heading: setAside, Columns: columns[:widthOf(rows)], Rows: rows}, nil
}

// closeGaps drops the empty cells among the wrong answers.
func closeGaps(cells []string) []string {
	firstWrong := min(2, len(cells))
	wrong := slices.DeleteFunc(cells[firstWrong:], isEmpty)
	return cells[:firstWrong+len(wrong)]
}

func checkRow(row games.Row) error {
	text, answers := row.Cells[0], row.Cells[1:]
	switch {
	case text == "":
		return row.Refuse("the question is missing")
	case len(answers) < 2:
		return row.Refuse("a question needs its right answer and at least one wrong answer, with a tab, semicolon or comma before each")
	case answers[0] == "":
		return row.Refuse("the right answer is missing")
	case len(answers) > maxAnswers:
		return row.Refuse("there are {0} answers, and a question has at most {1}; if a comma or semicolon is part of a text, put that text in quotation marks", len(answers), maxAnswers)
	case exceeds(text, maxQuestionLength):
		return row.Refuse("a question has at most {0} characters", maxQuestionLength)
	}
	for i, answer := range answers {
		if exceeds(answer, maxAnswerLength) {
			return row.Refuse("an answer has at most {0} characters", maxAnswerLength)
		}
		// Case counts, since it may be what is asked: CO is not Co.
		if slices.Contains(answers[:i], answer) {
			return row.Refuse("the answer “{0}” is there twice", answer)
		}
	}
	return nil
}

func exceeds(text string, characters int) bool {
	return len(text) > characters*bytesPerCharacter || games.TextLength(text) > characters
}
