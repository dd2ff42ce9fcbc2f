package games

// Clock is a way to time a match. It has at most one of Seconds, Bank and Days.
type Clock struct {
	// Seconds is the time for each decision, up to 86,400.
	Seconds int `json:"clock,omitempty"`
	// Bank is each person's seconds for the whole match, up to 10,800.
	Bank int `json:"bank,omitempty"`
	// Increment is the seconds that each move adds to a bank, up to 180.
	Increment int `json:"increment,omitempty"`
	// Days is the time for each decision, up to 14.
	Days int `json:"days,omitempty"`
}
