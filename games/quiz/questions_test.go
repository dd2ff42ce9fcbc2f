package quiz

import (
	"fmt"
	"strings"
	"testing"
)

// understood gives the heading in brackets, and then each question after its line.
func understood(text string) string {
	preview, err := read(text)
	if err != nil {
		return err.Error()
	}
	var parts []string
	if preview.Heading != nil {
		parts = append(parts, "["+strings.Join(preview.Heading, "|")+"]")
	}
	for _, row := range preview.Rows {
		parts = append(parts, fmt.Sprint(row.Line, ":", strings.Join(row.Cells, "|")))
	}
	return strings.Join(parts, " ")
}

func TestWhatTeachersPaste(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"tabs", "Who, then?\tAda\tLin; Sam\t\t\r\n\r\nWhy?\tA\tB\tC\tD\r\n", "1:Who, then?|Ada|Lin; Sam 3:Why?|A|B|C|D"},
		{"semicolons and decimal commas", "Half of 3?;1,5;2,5", "1:Half of 3?|1,5|2,5"},
		{"commas and quotes", "\ufeff\"Who, \"\"then\"\"\nand now?\",Ada,Lin\nWhy?,A,B", `1:Who, "then" and now?|Ada|Lin 3:Why?|A|B`},
		{"a gap among the wrong answers", "Who?;Ada;;Lin", "1:Who?|Ada|Lin"},
		{"untidy text", "  Cafe\u0301 \u202e  or   tea? ; Yes ; No", "1:Café or tea?|Yes|No"},
		{"answers that differ in case", "Cobalt?;Co;CO", "1:Cobalt?|Co|CO"},
		{"empty columns in front", "\t\tWho?\tAda\tLin", "1:Who?|Ada|Lin"},

		{"an English heading", "Question,Correct answer,Wrong 1,Wrong 2\nWho?,Ada,Lin", "[Question|Correct answer|Wrong 1|Wrong 2] 2:Who?|Ada|Lin"},
		{"a German heading", "FRAGE;Lösung;Falsche Antwort\nWer?;Ada;Lin", "[FRAGE|Lösung|Falsche Antwort] 2:Wer?|Ada|Lin"},
		{"a Spanish heading", "Pregunta;Respuesta correcta;Opción B\n¿Quién?;Ada;Lin", "[Pregunta|Respuesta correcta|Opción B] 2:¿Quién?|Ada|Lin"},
		{"a heading with merged cells", "Question;Answers\nWho?;Ada;Lin", "[Question|Answers] 2:Who?|Ada|Lin"},
		{"columns in another order", "Wrong 2,Wrong 1,Right answer,Question\n,Lin,Ada,Who?", "[Wrong 2|Wrong 1|Right answer|Question] 2:Who?|Ada|Lin"},
		{"a column of remarks", "Question;Right;Wrong;Remarks\nWho?;Ada;Lin;Easy", "[Question|Right|Wrong|Remarks] 2:Who?|Ada|Lin"},
		{"a title above the heading", "Class 7b\n\nQuestion;Right;Wrong\nWho?;Ada;Lin", "[Class 7b|Question|Right|Wrong] 4:Who?|Ada|Lin"},
		{"a question with a heading's words", "Which ends in n?;Question;Right;Wrong", "1:Which ends in n?|Question|Right|Wrong"},
		{"the word to translate", "Frage;question;answer;word", "1:Frage|question|answer|word"},
		{"a question about a question", "This question is easy;True;False", "1:This question is easy|True|False"},
		{"answers that a heading has", "2 + 2 = 4;Right;Wrong", "1:2 + 2 = 4|Right|Wrong"},
		{"a heading's words as answers", "Frage;Question;Answer;Option\nHund;Dog;Cat;Cow", "1:Frage|Question|Answer|Option 2:Hund|Dog|Cat|Cow"},

		{"numbers", "1.;Who?;Ada;Lin\n2.;The first of all;A;B\n3.", "1:Who?|Ada|Lin 2:The first of all|A|B"},
		{"numbers and four answers", "1;Hund;dog;cat;cow;hen", "1:Hund|dog|cat|cow|hen"},
		{"numbers with a heading", "Nr.;Frage;Richtig;Falsch\n1;Hund;dog;cat", "[Nr.|Frage|Richtig|Falsch] 2:Hund|dog|cat"},
		{"numbers with no title", ";Question;A;B\n1;Hund;dog;cat\n2", "[Question|A|B] 2:Hund|dog|cat"},
		{"numbers and topics", "#;Topic;Question;Answer\n1;Pets;Hund;dog;cat", "[#|Topic|Question|Answer] 2:Hund|dog|cat"},
		{"numbers that are the questions", "1;eins;zwei;drei\n100;one hundred;ten;one", "1:1|eins|zwei|drei 2:100|one hundred|ten|one"},
	} {
		same(t, c.name, understood(c.text), c.want)
	}
}

func TestAFaultNamesItsLine(t *testing.T) {
	const good = "Who?;Ada;Lin\n"
	for text, want := range map[string]string{
		good + "\nWhy?;Because":                       "line 3: a question needs its right answer and at least one wrong",
		good + "Chapter two":                          "line 2: a question needs its right answer",
		good + ";Ada;Lin":                             "line 2: the question is missing",
		good + "Why?;;A;B":                            "line 2: the right answer is missing",
		good + "Why?;A;B;C;D;E":                       "line 2: there are 5 answers, and a question has at most 4",
		good + "Why?;é;B; e\u0301":                    "line 2: the answer “é” is there twice",
		good + strings.Repeat("?", 301) + ";A;B":      "line 2: a question has at most 300 characters",
		good + "Why?;A;" + strings.Repeat("b", 121):   "line 2: an answer has at most 120 characters",
		"Why?;A;b" + strings.Repeat("\u0301", 1000):   "line 1: an answer has at most 120 characters",
		strings.Repeat(good, 151):                     "line 151: a quiz has at most 150 questions",
		"Question;A;B;C;Correct\nWho?;Ada;Lin;Sam;B":  "line 1: the right answer must be in the column after the question",
		"Frage;Falsch;Falsch;Antwort\nWer?;Ada;Lin;X": "line 1: the right answer must be in the column after the question",
		"Question;Right;Wrong\nWho?;;Lin;Sam":         "line 2: the right answer is missing",
		good + strings.Repeat("a;", 31):               "line 2: a line has at most 30 columns",
		"Question;Right;Wrong":                        "there is no question in this text",
		"\u202e":                                      "there is no question in this text",
	} {
		if got := understood(text); !strings.HasPrefix(got, want) {
			t.Errorf("%.60q: got %.200q, want %q", text, got, want)
		}
	}
}

func TestTheLongestQuizIsAccepted(t *testing.T) {
	longest := strings.Repeat("ü", maxQuestionLength) + ";" + strings.Repeat("👍🏽", maxAnswerLength) + ";No\n"
	preview, err := read(longest + strings.Repeat("Who?;Ada;Lin;Sam\n", maxQuestions-1))
	same(t, "the questions and columns", fmt.Sprint(len(preview.Rows), preview.Columns, err), "150 [Question Right answer Wrong answer Wrong answer] <nil>")
}

func TestEachExampleHasAHeadingAndThreeQuestions(t *testing.T) {
	for _, example := range examples {
		preview, err := read(example.Text)
		same(t, example.Label, fmt.Sprint(len(preview.Heading), len(preview.Rows), err), "5 3 <nil>")
	}
}
