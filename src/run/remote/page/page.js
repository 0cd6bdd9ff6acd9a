const KEYS = { escape: '\x1b', tab: '\t', interrupt: '\x03', enter: '\r' };
const SESSION_ENDED = 1000;
const LONGEST_RETRY_MS = 5000;
// The server limits the size of a message, so a long paste goes in pieces.
const PIECE = /[^]{1,4096}/gu;

const statusLabel = document.querySelector('#status');
const controlKey = document.querySelector('#control');
const terminal = new Terminal({ fontSize: 13, scrollback: 5000 });
const fitter = new FitAddon.FitAddon();
let socket;
let retryMs = 250;

function connect() {
  socket = new WebSocket(location.href.replace(/^http/, 'ws').split('#')[0]);
  socket.onopen = () => {
    retryMs = 250;
    // The server now sends its recent output again.
    terminal.write('\x1bc');
    showStatus('Connected');
    fit();
  };
  socket.onmessage = ({ data }) => terminal.write(data);
  socket.onclose = ({ code }) => {
    if (code === SESSION_ENDED) return showStatus('Session ended');
    showStatus('Reconnecting…');
    setTimeout(connect, retryMs);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  };
}

function showStatus(text) {
  statusLabel.textContent = text;
  statusLabel.classList.toggle('connected', text === 'Connected');
}

function send(input) {
  if (socket.readyState === WebSocket.OPEN)
    socket.send(JSON.stringify({ input, columns: terminal.cols, rows: terminal.rows }));
}

function type(text) {
  const withControl = controlKey.ariaPressed === 'true' && /^[@-_a-z]$/.test(text);
  controlKey.ariaPressed = 'false';
  if (withControl) send(String.fromCharCode(text.charCodeAt(0) & 31));
  else for (const [piece] of text.matchAll(PIECE)) send(piece);
}

function fit() {
  // The visual viewport leaves out the on-screen keyboard.
  document.body.style.height = `${visualViewport.height * visualViewport.scale}px`;
  fitter.fit();
  send('');
}

/** The computer's terminal answers the program's questions. A second answer, or a replayed one, would arrive as typing. */
function ignoreQueries({ parser }) {
  const queries = [
    { final: 'c' },
    { prefix: '>', final: 'c' },
    { final: 'n' },
    { prefix: '?', final: 'n' },
    { intermediates: '$', final: 'p' },
    { prefix: '?', intermediates: '$', final: 'p' },
  ];
  for (const query of queries) parser.registerCsiHandler(query, () => true);
  parser.registerDcsHandler({ intermediates: '$', final: 'q' }, () => true);
  for (const colour of [4, 10, 11, 12]) parser.registerOscHandler(colour, (data) => data.includes('?'));
}

for (const button of document.querySelectorAll('nav button')) {
  const { key, arrow } = button.dataset;
  // The terminal keeps the focus, so the keyboard stays open.
  button.onmousedown = (event) => event.preventDefault();
  button.onclick = () => {
    if (key) type(KEYS[key]);
    else if (arrow) type((terminal.modes.applicationCursorKeysMode ? '\x1bO' : '\x1b[') + arrow);
    else controlKey.ariaPressed = String(controlKey.ariaPressed !== 'true');
  };
}

ignoreQueries(terminal);
terminal.loadAddon(fitter);
terminal.open(document.querySelector('#terminal'));
terminal.onData(type);
terminal.focus();
visualViewport.addEventListener('resize', fit);
connect();
