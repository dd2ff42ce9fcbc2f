package protocol

// Notice is something that players should hear of even with no page open.
type Notice struct {
	// Type is one of the constants below.
	Type string
	// ID names the occasion, such as one turn, and is the same on every node. A player hears of each occasion once.
	ID      string
	Players []string
	// It is about a Room or a Tournament.
	Room, Tournament string
}

// The types of notice.
const (
	NoticeTurn     = "turn"
	NoticeInvited  = "invited"
	NoticeStarting = "starting"
)
