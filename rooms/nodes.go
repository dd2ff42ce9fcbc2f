package rooms

import (
	"encoding/json"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/reports"
	"github.com/parlor/parlor/internal/table"
)

// nodeMessage is what a room says to its copies on other nodes. It has one of its fields.
type nodeMessage struct {
	Line         *table.ChatLine  `json:"line,omitempty"`
	WantsBacklog bool             `json:"wants_backlog,omitempty"`
	WantsNews    bool             `json:"wants_news,omitempty"`
	Backlog      table.Backlog    `json:"backlog,omitempty"`
	Witness      *reports.Witness `json:"witness,omitempty"`
	Inquiry      *inquiry         `json:"inquiry,omitempty"`
}

func (vs *viewers) tellNodes(message nodeMessage) (wait func()) {
	return vs.shell.Stored().Say(protocol.Encode(message))
}

// Hear implements [actor.Hearer].
func (r *room) Hear(data []byte) error {
	var heard nodeMessage
	err := json.Unmarshal(data, &heard)
	switch {
	case heard.Line != nil:
		r.chat.spread(*heard.Line, &r.table)
	case heard.WantsBacklog:
		if err := r.Advance(); err != nil { // which drops the lines of players who have been erased
			return err
		}
		r.viewers.tellNodes(nodeMessage{Witness: &r.witness}) // first, since it has more of the lines, and knows their order
		r.chat.sendBacklog()
	case heard.Witness != nil:
		r.hearWitness(heard.Witness)
	case heard.WantsNews:
		r.news.wantedAt = time.Now()
	case heard.Inquiry != nil:
		r.viewers.hearInquiry(*heard.Inquiry, &r.table)
	default:
		r.chat.hearBacklog(heard.Backlog)
	}
	return err
}

// HearCount implements [actor.Hearer].
func (r *room) HearCount(node string, spectators int) { r.viewers.learnCount(node, spectators) }
