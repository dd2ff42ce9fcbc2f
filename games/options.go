package games

// Option is something that players choose before a match.
type Option struct {
	// Name is the option's key in messages and records.
	Name string `json:"name"`
	// Label names the option on the page.
	Label string `json:"label"`
	// Choices lists the values. The first is the default.
	Choices []Choice `json:"choices"`
}

// Choice is one value of an [Option].
type Choice struct {
	// Value is a string, an int or a bool.
	Value any `json:"value"`
	// Label names the value on the page.
	Label string `json:"label"`
}

// Options holds a value for each option of a game, by name.
type Options map[string]any
