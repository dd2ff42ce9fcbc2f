package games

// Option is something that players choose or type before a match.
type Option struct {
	// Name is the option's key in messages and records.
	Name string `json:"name"`
	// Label names the option on the page.
	Label string `json:"label"`
	// Help is a sentence or two that the page shows with the option.
	Help string `json:"help,omitempty"`
	// Choices lists the values of an option that has no Kind. The first is the default.
	Choices []Choice `json:"choices"`
	// Kind is given for an option that is typed. A quick match has the default of such an option.
	Kind Kind `json:"kind,omitempty"`

	// Min, Max and Default are those of a [Number].
	Min     int `json:"min,omitempty"`
	Max     int `json:"max,omitempty"`
	Default int `json:"default,omitempty"`

	// Read says how the game understands the text of [Lines], or what is wrong with it. It is not called for an empty
	// text. New only ever gets a text that Read has accepted.
	Read func(text string) (Preview, error) `json:"-"`
	// Examples are texts of [Lines] that the page offers to start from. Everyone can read them.
	Examples []Example `json:"examples,omitempty"`
	// Secret keeps the text of [Lines] from every client, and seals the record of a match that has such a text.
	Secret bool `json:"secret,omitempty"`
}

// Kind says what is typed for an [Option].
type Kind string

// The kinds of typed option.
const (
	// Number is an int from Min to Max.
	Number Kind = "number"
	// Lines is a string, as it was pasted: see [Rows] and [Items]. The default is the empty one, for which a game uses its own.
	Lines Kind = "lines"
)

// Choice is one value of an [Option].
type Choice struct {
	// Value is a string, an int or a bool.
	Value any `json:"value"`
	// Label names the value on the page.
	Label string `json:"label"`
}

// Example is a text for an option of [Lines].
type Example struct {
	Label string `json:"label"`
	// Language is the text's, such as "de". The page offers those of its own language first.
	Language string `json:"language,omitempty"`
	Text     string `json:"text"`
}

// Options holds a value for each option of a game, by name.
type Options map[string]any

// DefaultValue gives the value that an option has if it is left out.
func (o Option) DefaultValue() any {
	switch o.Kind {
	case Number:
		return o.Default
	case Lines:
		return ""
	}
	return o.Choices[0].Value
}
