package roster

import (
	"reflect"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/sheet"
)

func wantNames(t *testing.T, text string, layout Layout, want string) List {
	t.Helper()
	list, err := Read([]byte(text), layout)
	var names []string
	for _, name := range list.Names {
		names = append(names, name.Name)
	}
	if got := strings.Join(names, "|"); got != want || err != nil {
		t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
	}
	return list
}

func TestOneClassWrittenInManyWays(t *testing.T) {
	for _, text := range []string{
		"Anna Müller\nJosé Ruiz\nMei Li",
		"Name\r\nAnna Mu\u0308ller\r\n\r\n José\u00a0Ruiz \r\nMei Li\r\n",
		"Klasse 5b\nAnna Müller\nJosé Ruiz\n-----\nKlasse 5c:\nMei Li\nTotal: 3",
		"Chess club\nStudent's name\nAnna Müller\nJosé Ruiz\nMei Li",
		"Schüler/innen\nAnna Müller\nJosé Ruiz\nMei Li",
		"1. Anna Müller\n2) José Ruiz\n10.Mei Li",
		"1 Anna Müller\n2 José Ruiz\n3 Mei Li",
		"1.\tAnna Müller\n2.\tJosé Ruiz\n3.\tMei Li",
		"\uf0b7\tAnna Müller\n\uf0b7\tJosé Ruiz\n\uf0b7\tMei Li",
		"• Anna Müller\n- José Ruiz\n* Mei Li",
		"Anna Müller, José Ruiz, Mei Li",
		"Anna Müller;José Ruiz;Mei Li;",
		"Anna Müller\tJosé Ruiz\tMei Li",
		"Klasse 5b: Anna Müller, José Ruiz und Mei Li",
		"Anna Müller, José Ruiz, and Mei Li",
		"Anna Müller, José Ruiz,\nMei Li",
		"Anna Müller,\nJosé Ruiz,\nMei Li",
		"Müller, Anna; Ruiz, José; Li, Mei",
		"Anna Müller <anna@example.org>; José Ruiz <j.ruiz@example.org>; Mei Li <li@example.org>",
		"Anna Müller 12.03.2014\nJosé Ruiz (2014-01-02)\nMei Li - li@example.org",
		"Müller, Anna\nRuiz, José\nLi, Mei",
		"1. Müller, Anna\n2. Ruiz, José\n3. Li, Mei",
		"Name\nAnna Müller\nRuiz, José\nMei Li",
		"\"Müller, Anna\"\nJosé Ruiz\n\"Li, Mei\"",
		"Müller, Anna, 5b\nRuiz, José, 5b\nLi, Mei, 5c",
		"Anna Müller, 5b\nJosé Ruiz, 5b\nMei Li",
		"Anna,Müller\nJosé,Ruiz\nMei,Li",
		"1\tAnna\tMüller\tw\n2\tJosé\tRuiz\tm\n3\tMei\tLi\tw",
		"5b;Anna;Müller;anna@example.org\n5b;José;Ruiz;\n5c;Mei;Li;li@example.org",
		"Anna Müller\tBerlin\nJosé Ruiz\tMadrid\nMei Li\tBonn",
		"Last, First\nMüller, Anna\nRuiz, José\nLi, Mei",
		"First name, Last name\nAnna, Müller\nJosé, Ruiz\nMei, Li",
		"Student ID,Surname,Forename,Parent name\n7,Müller,Anna,Eva\n8,Ruiz,José,Ana\n9,Li,Mei,Bo",
		"Schuljahr 2026/27;;\n;;\nNr.;Name;Vorname;Geburtstag\n1;Müller;Anna;1.2.2014\n2;Ruiz;José;\nNr.;Name;Vorname;Geburtstag\n3;Li;Mei;",
		"Nº;Apellidos;Nombre\n1;Müller;Anna\n2;Ruiz;José\n3;Li;Mei",
		"Apellidos y nombre\tCurso\nMüller, Anna\tA\nRuiz, José\tB\nLi, Mei\tA",
		"Nombre del alumno,Tutor\nAnna Müller,Eva\nJosé Ruiz,Ana\nMei Li,Bo",
		"Name,First name\nAnna Müller,Anna\nJosé Ruiz,José\nMei Li,Mei",
		"Student,Full name\n1,Anna Müller\n2,José Ruiz\n3,Mei Li",
		"Vorname;Nachname;Vorname;Nachname\nAnna;Müller;Eva;Alt\nJosé;Ruiz;Ana;Paz\nMei;Li;Bo;Wu",
		"Oppilas;Pisteet\nAnna Müller;3\nJosé Ruiz;4\nMei Li;5",
	} {
		wantNames(t, text, Layout{}, "Anna Müller|José Ruiz|Mei Li")
	}
}

func TestNamesThatLookLikeSomethingElse(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "",
		"First name;Last name":                 "",
		"anna@example.org\n12":                 "",
		"Ada":                                  "Ada",
		"Ada, Bob":                             "Ada|Bob",
		"Ada\tLovelace":                        "Ada Lovelace",
		"7;Ada;Lovelace;5b":                    "Ada Lovelace",
		"Ada, Bob, Cy\nDi, Ed, Flo, Gus":       "Ada|Bob|Cy|Di|Ed|Flo|Gus",
		"Player 1\nPlayer 2":                   "Player 1|Player 2",
		"Player 1, Player 2":                   "Player 1|Player 2",
		"1;Player 1;5b\n2;Player 2;5b":         "Player 1|Player 2",
		"50 Cent\nJ. Smith\nR2D2\n🦊\n李":        "50 Cent|J. Smith|R2D2|🦊|李",
		"Christian\nAda":                       "Christian|Ada",
		"Ada\nKind\nAlter\nBob":                "Ada|Kind|Alter|Bob",
		"Kind, Ada\nAlter, Bob":                "Ada Kind|Bob Alter",
		"Sam Hill, Jr.\nAda\nO'Neil, Pat":      "Sam Hill, Jr.|Ada|Pat O'Neil",
		"\"Bob\" Hill\nAda\nAl \"Ace\" Wu":     `"Bob" Hill|Ada|Al "Ace" Wu`,
		"García López, María\nde la Paz, Luis": "María García López|Luis de la Paz",
		"Ada (5b)\nAda (5c)":                   "Ada (5b)|Ada (5c)",
		"Ada;Red\nBob;Red\nCy;Red\nDi;Red":     "Ada|Bob|Cy|Di",
		"Ada;female\nBob;male":                 "Ada|Bob",
		"First,Last\nAda,#N/A\n,Hill":          "Ada|Hill",
		"Nickname,Rating\nada99,1500":          "ada99",
		"Apellido 1;Apellido 2;Nombre\nGarcía;López;María": "María García López",
	} {
		wantNames(t, text, Layout{}, want)
	}
}

func TestEachGuessCanBeOverruled(t *testing.T) {
	wantNames(t, "Name\nAda", Layout{Heading: new(false)}, "Name|Ada")
	wantNames(t, "Our stars\nAda", Layout{Heading: new(true)}, "Ada")
	wantNames(t, "Lovelace;Ada\nHill;Bob", Layout{Columns: []int{2, 1}}, "Ada Lovelace|Bob Hill")
	wantNames(t, "Lovelace, Ada", Layout{Across: new(false)}, "Ada Lovelace")
	wantNames(t, "Ada;Bob\nCy;Di", Layout{Across: new(true)}, "Ada|Bob|Cy|Di")
	wantNames(t, "Lovelace, Ada;5b\nHill, Bob;5b", Layout{Turn: new(false)}, "Lovelace, Ada|Hill, Bob")
}

func TestAListSaysHowItWasRead(t *testing.T) {
	got := wantNames(t, "Nr;Name;Vorname\n\n1;Schmidt-Hohenberg;Alexandra\n2;;;5b", Layout{}, "Alexandra Schmidt-Hohenb")
	want := List{
		Layout:  Layout{Heading: new(true), Across: new(false), Columns: []int{3, 2}},
		Samples: []string{"Nr", "Name", "Vorname", "5b"},
		Names:   []Name{{3, "Alexandra Schmidt-Hohenb", "Alexandra Schmidt-Hohenberg"}},
		Skipped: []Line{{1, "Nr;Name;Vorname"}, {4, "2;;;5b"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %s, want %s", protocol.Encode(got), protocol.Encode(want))
	}
}

func TestWhatCannotBeReadIsRefused(t *testing.T) {
	for text, layout := range map[string]Layout{
		"Ada":                                  {Columns: []int{0}},
		"M\xfcller":                            {},
		strings.Repeat("Al,", sheet.MaxRows+1): {},
	} {
		if _, err := Read([]byte(text), layout); !protocol.BadRequest.Is(err) {
			t.Errorf("%.20q gives %v", text, err)
		}
	}
}

func FuzzEveryNameIsFitForAPlayer(f *testing.F) {
	f.Add("Nr;Name\n1;\"Hill, Sam, Jr.\"\n, Jr.\n\u202e")
	f.Fuzz(func(t *testing.T, text string) {
		list, _ := Read([]byte(text), Layout{})
		for _, name := range list.Names {
			if parsed, err := protocol.ParseName(name.Name); parsed != name.Name || err != nil {
				t.Errorf("%q becomes %q, %v", name.Name, parsed, err)
			}
		}
	})
}
