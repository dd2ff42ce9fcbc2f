package protocol

// kinds is the table of requests: for each type, its fields and who handles it.
var kinds = map[string]*Kind{
	"hello":   {read: readHello, Session: Session.Hello, BeforeHello: true},
	"ping":    {Session: Session.Ping},
	"link":    {Session: Session.Link},
	"rename":  {read: readRename, Session: Session.Rename},
	"lobby":   {read: readLobby, Session: Session.Lobby},
	"queue":   {read: readQueue, Session: Session.Queue},
	"create":  {read: readCreate, Session: Session.Create},
	"join":    {read: readJoin, Session: Session.Join},
	"watch":   {read: readWatch, Session: Session.Watch},
	"quit":    {read: readRoom, Session: Session.Quit},
	"leave":   {Room: Room.Leave, Session: Session.LeaveQueue},
	"detach":  {Session: Session.Detach},
	"chat":    {read: readChat, Room: Room.Chat, Talk: true},
	"report":  {read: readPlayer, Session: Session.Report},
	"listen":  {read: readOn, Room: Room.Listen},
	"ready":   {read: readReady, Room: Room.Ready},
	"move":    {read: readMove, Room: Room.Move},
	"resign":  {Room: Room.Resign},
	"offer":   {read: readOffer, Room: Room.Offer},
	"back":    {Room: Room.Back},
	"fill":    {Room: Room.Fill},
	"vacate":  {read: readSeat, Room: Room.Vacate},
	"arrange": {read: readArrange, Room: Room.Arrange},
	"remove":  {read: readRemove, Room: Room.Remove},
	"settle":  {read: readSettle, Room: Room.Settle},

	"organize": {read: readOrganize, Session: Session.Organize},
	"follow":   {read: readFollow, Session: Session.Follow},
	"enter":    {read: readTournament, Session: Session.Enter},
	"withdraw": {read: readWithdraw, Session: Session.Withdraw},
	"begin":    {read: readTournament, Session: Session.Begin},
	"amend":    {read: readAmend, Session: Session.Amend},
	"finish":   {read: readTournament, Session: Session.Finish},
	"pause":    {read: readPause, Session: Session.Pause},
}

// roomKinds has the requests that are for the room when they name no tournament.
var roomKinds = map[string]*Kind{
	"begin": {Room: Room.Begin, Session: needTournament},
	"pause": {read: readOn, Room: Room.Pause, Session: needTournament},
}

func needTournament(Session, *Request) error {
	return BadRequest.Englishf("the field tournament must be given, since you are in no room")
}

// Kind is a type of request. One with both handlers goes to the room if the connection is in one.
type Kind struct {
	read    func(*Request, *fields)
	Session func(Session, *Request) error
	Room    func(Room, *Request) error

	// BeforeHello lets it be a connection's first request.
	BeforeHello bool
	// Talk counts it against the address's allowance of chat.
	Talk bool
}

// Session handles the requests that concern a connection.
type Session interface {
	Hello(*Request) error
	Ping(*Request) error
	Link(*Request) error
	Lobby(*Request) error
	Queue(*Request) error
	LeaveQueue(*Request) error
	Create(*Request) error
	Join(*Request) error
	Watch(*Request) error
	Quit(*Request) error
	Detach(*Request) error
	Organize(*Request) error
	Follow(*Request) error
	Enter(*Request) error
	Withdraw(*Request) error
	Begin(*Request) error
	Amend(*Request) error
	Finish(*Request) error
	Pause(*Request) error
	Rename(*Request) error
	Report(*Request) error
}

// Room handles, on a room's goroutine, the requests of a connection that is in it.
type Room interface {
	Leave(*Request) error
	Chat(*Request) error
	Listen(*Request) error
	Ready(*Request) error
	Move(*Request) error
	Resign(*Request) error
	Offer(*Request) error
	Back(*Request) error
	Fill(*Request) error
	Vacate(*Request) error
	Arrange(*Request) error
	Remove(*Request) error
	Settle(*Request) error
	Begin(*Request) error
	Pause(*Request) error
}
