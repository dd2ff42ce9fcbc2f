//go:build integration

package integration

import (
	"crypto/tls"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

const testDomain = "games.example.test"

func startWithDomain(t *testing.T, authority *testbed.Authority, addr string, flags ...string) *testbed.Process {
	t.Helper()
	command := []string{authority.Variable, testbed.Binary(t), "--domain", "Games.Example.Test", "--acme-url", authority.URL, "--addr", addr}
	return testbed.Start(t, append(command, flags...)...)
}

func awaitHTTPS(t *testing.T, authority *testbed.Authority, addr string) testbed.Site {
	t.Helper()
	site := authority.Site(testDomain, addr)
	testbed.Eventually(t, "HTTPS", func() bool { return site.Status("/readyz") == http.StatusOK })
	return site
}

// servedSerial gives the serial of the certificate that a client is shown, or "" if the handshake fails.
func servedSerial(addr string, client *tls.Config) string {
	client.InsecureSkipVerify = true
	conn, err := tls.Dial("tcp", addr, client)
	if err != nil {
		return ""
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0].SerialNumber.String()
}

func awaitLine(t *testing.T, process *testbed.Process, words string) {
	t.Helper()
	testbed.Eventually(t, words, func() bool { return strings.Contains(process.Output(), words) })
}

func TestADomainGetsOneCertificateAndKeepsIt(t *testing.T) {
	t.Parallel()
	addr, addrFile := testbed.FreeAddr(t), filepath.Join(t.TempDir(), "addr")
	authority := testbed.StartAuthority(t, addr, testbed.FreeAddr(t), time.Hour)
	flags := []string{"--data", t.TempDir(), "--addr-file", addrFile, "--rate", "0"}
	parlor := startWithDomain(t, authority, addr, flags...)
	awaitLine(t, parlor, "serving HTTPS") // before any visitor
	site := awaitHTTPS(t, authority, addr)
	site = site.With("Origin", site.URL)
	startTable(t, site, site, 0).finish(site)

	wantEqual(t, "the certificate for another name", servedSerial(addr, &tls.Config{ServerName: "other.example.test"}), "")
	wantEqual(t, "the certificate for no name", servedSerial(addr, &tls.Config{}), "")
	onlyRSA := &tls.Config{ServerName: testDomain, MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}}
	wantEqual(t, "the certificate for RSA", servedSerial(addr, onlyRSA), "")
	for _, where := range [][]string{{"--addr-file", addrFile}, {"--addr", addr, "--domain", testDomain}} {
		wantEqual(t, "health's exit code", testbed.Start(t, append([]string{testbed.Binary(t), "health"}, where...)...).ExitCode(), 0)
	}
	wantEqual(t, "errors in the log", strings.Count(parlor.Output(), `"level":"error"`), 0)
	wantEqual(t, "certificates issued", authority.Issued(), 1)

	parlor.Kill()
	authority.Kill()
	parlor = startWithDomain(t, authority, addr, flags...)
	awaitHTTPS(t, authority, addr)
	wantEqual(t, "the exit code", parlor.Stop(), 0)

	another := testbed.StartAuthority(t, addr, testbed.FreeAddr(t), time.Hour)
	startWithDomain(t, another, addr, flags...)
	awaitHTTPS(t, another, addr)
}

func TestPlainHTTPAnswersTheAuthorityAndRedirectsEveryoneElse(t *testing.T) {
	t.Parallel()
	addr, plainAddr := testbed.FreeAddr(t), testbed.FreeAddr(t)
	authority := testbed.StartAuthority(t, testbed.FreeAddr(t), plainAddr, time.Hour)
	startWithDomain(t, authority, addr, "--data", t.TempDir(), "--http-addr", plainAddr)
	awaitHTTPS(t, authority, addr)

	request, err := http.NewRequest(http.MethodGet, "http://"+plainAddr+"/r/K7QW2M?x=1", nil)
	testbed.Must(t, err)
	request.Host = "other.example.test"
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	testbed.Must(t, err)
	defer response.Body.Close()
	_, port, _ := net.SplitHostPort(addr)
	wantEqual(t, "the redirect", response.Header.Get("Location"), "https://"+testDomain+":"+port+"/r/K7QW2M?x=1")
}

func TestNodesShareACertificateWhicheverTheAuthorityReaches(t *testing.T) {
	t.Parallel()
	redis, addrs := testbed.StartRedis(t), []string{testbed.FreeAddr(t), testbed.FreeAddr(t), testbed.FreeAddr(t)}
	authority := testbed.StartAuthority(t, addrs[2], testbed.FreeAddr(t), time.Hour)
	// The first node to start orders, and the authority reaches only the last. So that one must listen before it is asked.
	authority.Freeze()
	for _, addr := range addrs {
		awaitLine(t, startWithDomain(t, authority, addr, "--redis", redis.URL()), "listening")
	}
	authority.Thaw()
	for _, addr := range addrs {
		awaitHTTPS(t, authority, addr)
	}
	wantEqual(t, "certificates issued", authority.Issued(), 1)
}

func TestACertificateIsRenewedAndAFailedRenewalIsLogged(t *testing.T) {
	t.Parallel()
	addr := testbed.FreeAddr(t)
	authority := testbed.StartAuthority(t, addr, testbed.FreeAddr(t), 7*time.Second)
	parlor := startWithDomain(t, authority, addr, "--data", t.TempDir())
	awaitLine(t, parlor, "serving HTTPS")
	first := servedSerial(addr, &tls.Config{ServerName: testDomain})
	testbed.Eventually(t, "another certificate", func() bool {
		serial := servedSerial(addr, &tls.Config{ServerName: testDomain})
		return first != "" && serial != "" && serial != first
	})
	authority.Kill()
	awaitLine(t, parlor, "cannot reach the certificate authority")
}

func TestTheLogSaysWhyThereIsNoCertificate(t *testing.T) {
	t.Parallel()
	closed := testbed.FreeAddr(t)
	authority := testbed.StartAuthority(t, closed, testbed.FreeAddr(t), time.Hour)
	parlor := startWithDomain(t, authority, testbed.FreeAddr(t), "--data", t.TempDir())
	awaitLine(t, parlor, "cannot get a certificate")
	wantText(t, parlor.Output(), "the certificate authority has refused", closed, "let ports 443 and 80 in")
	wantEqual(t, "the exit code", parlor.Stop(), 0)
}

func TestAServerStopsWhileItsAuthorityIsBusy(t *testing.T) {
	t.Parallel()
	busy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		http.Error(w, `{"detail": "too many orders"}`, http.StatusTooManyRequests)
	}))
	defer busy.Close()
	parlor := testbed.Start(t, testbed.Binary(t), "--domain", testDomain, "--acme-url", busy.URL, "--addr", testbed.FreeAddr(t), "--data", t.TempDir())
	awaitLine(t, parlor, "too many orders")
	wantEqual(t, "the exit code", parlor.Stop(), 0)
}
