// A board on a bare page, with a host that records, and a finger that works inside the page.
window.sweeping = {
  /** Events are dated by this clock, in milliseconds, so a busy machine changes nothing. */
  now: 0,
  decisions: 0,

  async mount({ game, options, scene, size }) {
    const sheets = [`games/${game}/board`, "css/table", "css/free-board"].map((name) => {
      const link = document.createElement("link");
      Object.assign(link, { rel: "stylesheet", href: `/static/${name}.css` });
      document.head.append(link);
      return new Promise((resolve) => link.addEventListener("load", resolve));
    });
    const [{ createBoard }] = await Promise.all([import(`/static/games/${game}/board.js`), ...sheets]);
    this.root = document.createElement("div");
    this.root.className = `board board-${game}`;
    Object.assign(this.root.style, { width: `${size[0]}px`, height: `${size[1]}px` });
    document.body.replaceChildren(this.root);
    this.played = [];
    this.board = createBoard(this.root, {
      options,
      sides: ["Blue", "Red"],
      play: async (move) => ({ ok: this.played.push(move) > 0 }),
      say: (text) => Object.assign(this, { said: text }),
      confirm: async () => true,
    });
    this.show(scene);
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  },

  show(scene = this.scene) {
    this.scene = scene;
    this.board.show({ ...scene, decision: String(this.decisions++) });
  },

  /** Each trial is a list of steps from the same position. One that starts out of sight is null. */
  async run({ picture, trials }) {
    const results = [];
    for (const steps of trials) {
      // Turning the board round and back makes it look for the ball again.
      if (this.dragged) this.board.show({ ...this.scene, bottom: 1 - this.scene.bottom });
      this.show();
      Object.assign(this, { played: [], said: "", dragged: false, targets: {} });
      this.now += 5000;
      this.picture = this.root.querySelector(picture);
      this.matrix = this.picture.getScreenCTM();
      const made = steps.every(([name, ...values]) => this.steps[name].apply(this, values) ?? true);
      for (const _ of [1, 2, 3]) await null;
      results.push(made ? { played: this.played, said: this.said } : null);
    }
    return results;
  },

  send(type, point, finger) {
    const { x, y } = new DOMPoint(...point).matrixTransform(this.matrix);
    const down = type === "pointerdown";
    if (down) this.targets[finger] = document.elementFromPoint(x, y);
    const pressed = this.targets[finger];
    if (down && !this.picture.contains(pressed)) return false;
    const event = new PointerEvent(type, {
      bubbles: true,
      cancelable: true,
      clientX: x,
      clientY: y,
      pointerId: 1 + finger,
      pointerType: "touch",
      isPrimary: finger === 0,
      buttons: Number(down || type === "pointermove"),
      detail: Number(type === "click"),
    });
    Object.defineProperty(event, "timeStamp", { value: this.now });
    (pressed.isConnected ? pressed : this.picture).dispatchEvent(event);
    return true;
  },

  steps: {
    down(point, finger = 0) {
      return this.send("pointerdown", point, finger);
    },
    move(point, finger = 0) {
      this.dragged = true;
      this.send("pointermove", point, finger);
    },
    up(point, finger = 0) {
      this.send("pointerup", point, finger);
    },
    cancel(point) {
      this.send("pointercancel", point, 0);
    },
    tap(point, after = 1000) {
      this.now += after;
      this.matrix = after < 1000 ? this.matrix : this.picture.getScreenCTM();
      return ["pointerdown", "pointerup", "click"].every((type) => this.send(type, point, 0));
    },
    press(selector) {
      this.root.querySelector(selector).click();
    },
    show(scene) {
      this.board.show({ ...(scene ?? this.scene), decision: String(this.decisions++) });
    },
    shift(pixels) {
      this.root.style.top = `${pixels}px`;
    },
    mark(marks) {
      this.board.mark(marks);
    },
  },
};
