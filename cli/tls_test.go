package cli

import (
	"crypto/x509"
	"encoding/pem"
	"io"
	"net/http/httptest"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func TestOnePEMFileMayHoldEverythingAsAnyEditorSavesIt(t *testing.T) {
	server := httptest.NewTLSServer(nil) // for its certificate
	defer server.Close()
	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	testbed.Must(t, err)
	text := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})) +
		string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	testbed.Must(t, err)

	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), wide} {
		file := testbed.WriteTemp(t, "redis.pem", []byte(saved))
		s, err := parseServe(hub.Config{}, []string{"--redis-ca", file, "--redis-cert", file}, io.Discard)
		testbed.Must(t, err)
		if !s.hub.RedisCertificate.Leaf.Equal(server.Certificate()) {
			t.Errorf("the file that starts with %.20q gives another certificate", saved)
		}
	}
}
