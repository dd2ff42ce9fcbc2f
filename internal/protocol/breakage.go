package protocol

// Breakage is a panic in a game.
type Breakage struct {
	Room string `json:"room"`
}
