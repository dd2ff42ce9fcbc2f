package logs

import (
	"strings"
	"testing"

	"github.com/rs/zerolog"
)

func TestAStackIsPrintedAsLines(t *testing.T) {
	var out strings.Builder
	log := zerolog.New(Console(&out))
	log.Error().Str("room", "K7QW2M").Bytes("stack", []byte("main.play()\n\tmain.go:7\n")).Msg("the game broke")
	if want := " ERR the game broke room=K7QW2M\n    main.play()\n    \tmain.go:7\n"; !strings.HasSuffix(out.String(), want) {
		t.Errorf("the log is %q, and should end with %q", &out, want)
	}
}

func TestEachTopicWarnsOnce(t *testing.T) {
	var out strings.Builder
	once := Once{Log: zerolog.New(&out)}
	for _, topic := range []string{"proxy", "limit", "proxy", "limit"} {
		once.Warn(topic).Send()
	}
	if got := strings.Count(out.String(), `"warn"`); got != 2 {
		t.Errorf("two topics gave %d warnings", got)
	}
}
