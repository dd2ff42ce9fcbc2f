package documents

import (
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/testbed"
)

func open(t *testing.T) Store {
	s, err := embedded.Open(t.TempDir(), store.Config{Log: zerolog.Nop(), OnPairing: func() {}, OnOutage: func() {}})
	testbed.Must(t, err)
	t.Cleanup(func() { testbed.Must(t, s.Close()) })
	return Store{s, time.Hour}
}

func TestADamagedDocumentIsAnErrorAndIsNotOverwritten(t *testing.T) {
	s := open(t)
	const damaged = `{"at": 1, "da`
	testbed.Must(t, s.Put("key", nil, []byte(damaged), 0))

	if _, err := Get[int](s, "key"); err == nil {
		t.Error("it was read")
	}
	if _, err := Update(s, "key", func(*int) int64 { return s.Now() }); err == nil {
		t.Error("it was updated")
	}
	if stored, err := s.Get("key"); err != nil || string(stored[0]) != damaged {
		t.Errorf("the store has %q, %v", stored, err)
	}
}

func TestAnEarlierDateThatACrashLeftDropsNoDocument(t *testing.T) {
	s := open(t)
	_, err := Update(s, "key", func(n *int) int64 { *n = 7; return s.Now() })
	testbed.Must(t, err)
	testbed.Must(t, s.Index(nil, []store.Line{date(s.Now()-2*s.Keep.Milliseconds(), "", "key")}))

	_, err = s.Prune()
	testbed.Must(t, err)

	if n, err := Get[int](s, "key"); n != 7 {
		t.Errorf("the document is %d, %v", n, err)
	}
	if left, err := s.Lines(dates, "", 9); len(left) != 1 {
		t.Errorf("the dates are %q, %v", left, err)
	}
}
