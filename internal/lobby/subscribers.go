package lobby

import "time"

// A subscriber's pause after a message is the time that the message takes at this rate, up to the longest pause.
const (
	bytesPerSecond = 1800
	longestPause   = 4 * time.Second
)

// Conn is a connection that follows the lobby. Neither method may block.
type Conn interface {
	Send(message []byte)
	// Offer sends a message that a slow connection may go without.
	Offer(message []byte)
}

type subscriber struct {
	has          *snapshot
	notBefore    time.Time
	wantsChanges bool
}

// Subscribe sends the lobby now, and after each change either the lobby or the changes.
func (l *Lobby) Subscribe(conn Conn, wantsChanges bool) error {
	current, err := l.current()
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.subscribers[conn] = &subscriber{has: current, wantsChanges: wantsChanges}
	conn.Send(current.message)
	return nil
}

// Unsubscribe takes any connection, subscribed or not.
func (l *Lobby) Unsubscribe(conn Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.subscribers, conn)
}

// Push brings the subscribers up to date.
func (l *Lobby) Push() error {
	l.mu.Lock()
	idle := len(l.subscribers) == 0
	l.mu.Unlock()
	if idle {
		return nil
	}
	current, err := l.current()
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	changesSince := map[*snapshot][]byte{}
	for conn, s := range l.subscribers {
		if s.has == current || now.Before(s.notBefore) {
			continue
		}
		message, send := current.message, conn.Offer
		if s.wantsChanges {
			if changesSince[s.has] == nil {
				changesSince[s.has] = changes(s.has.message, current.message)
			}
			message, send = changesSince[s.has], conn.Send
		}
		send(message)
		s.has = current
		s.notBefore = now.Add(min(time.Duration(len(message))*time.Second/bytesPerSecond, longestPause))
	}
	return nil
}
