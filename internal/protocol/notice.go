package protocol

// Notice is something that a player should hear of even with no page open.
type Notice struct {
	// Type is one of the constants below.
	Type   string
	Player string
	// It is about a Room or a Tournament.
	Room, Tournament string
}

// The types of notice.
const (
	NoticeTurn     = "turn"
	NoticeInvited  = "invited"
	NoticeStarting = "starting"
)
