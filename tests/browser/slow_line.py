HOLDING_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(...settings) {
    super(...settings);
    this.addEventListener("message", (event) => {
      if (!window.heldAnswers) return;
      event.stopImmediatePropagation();
      const { data } = event;
      window.heldAnswers.push({ data, send: () => this.dispatchEvent(new MessageEvent("message", { data })) });
    });
  }
};
"""


class SlowLine:
    """Can hold back the server's answers to a tab."""

    def __init__(self, tab):
        self.page = tab.page
        self.page.add_init_script(HOLDING_SOCKET)

    def hold(self):
        self.page.evaluate("window.heldAnswers = []")

    def wait_for_held(self, words):
        """Until the server has sent these words, which the tab has not been given."""
        self.page.wait_for_function(
            "(words) => heldAnswers.some(({ data }) => new TextDecoder().decode(data).includes(words))", arg=words
        )

    def let_through(self):
        self.page.evaluate("() => { const held = heldAnswers; heldAnswers = null; held.forEach((a) => a.send()); }")
