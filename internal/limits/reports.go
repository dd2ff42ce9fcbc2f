package limits

import "github.com/parlor/parlor/internal/protocol"

// An address has ownReports on top of its people's, so however few they are, one player cannot use up the others' reports.
var (
	ownReports  = allowance{10, 1}
	reportsEach = allowance{1, 0.02}
)

var (
	errOwnReports  = protocol.RateLimited.Limitf("for reports: only --rate 0 lifts it", "you have sent many reports; try again in a minute")
	errManyReports = protocol.RateLimited.Limitf("for reports: "+remedyRates, "too many reports from your address; try again in a minute")
)

func addressReports(people int) allowance {
	if people == 0 {
		return allowance{}
	}
	return reportsEach.times(people).plus(ownReports)
}

// AllowReport counts a player's new report, or refuses it.
func (l *Limiter) AllowReport(player string, from *Address) error {
	if l.cfg.Rate == 0 {
		return nil
	}
	return l.reports.count(player, ownReports, from.reports, errOwnReports, errManyReports)
}
