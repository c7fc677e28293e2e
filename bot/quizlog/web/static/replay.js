// Step, scrub and play. Without this script, the same controls are links.
"use strict";

const PLAY_STEP_MS = 700;
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", j: "back", l: "forward", k: "play" };
// The parts that have a scroll bar of their own.
const SCROLLING = ["aside", ".state"];

const seqOf = (step) => Number(step.id.slice(1));
const seqIn = (link) => Number(new URLSearchParams(link.search).get("at"));
const targetOf = (link) => document.getElementById(link.hash.slice(1));

class Replay {
  constructor() {
    this.attach();
    this.followAddress();
    if (this.isStepping && !location.hash) this.reveal(this.current);
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("resize", () => this.measure());
    document.addEventListener("click", (event) => this.clicked(event));
    document.addEventListener("keydown", (event) => this.pressed(event));
    document.addEventListener("beforerefresh", (event) => this.carryOver(event));
    document.addEventListener("input", ({ target }) => {
      if (target === this.slider) this.jump(this.slider.valueAsNumber);
    });
    // To the browser, what lies under a pinned card is in view.
    document.addEventListener("focusin", ({ target }) => {
      if (this.isTabbing && target.matches(":is(.timeline, .index) a")) this.reveal(target);
      this.isTabbing = false;
    });
  }

  // Also after live.js has put a newer page in this one's place.
  attach(seq) {
    this.root = document.querySelector(".replay");
    this.state = new State(this.root);
    this.steps = [...this.root.querySelectorAll(".steps li")].sort((a, b) => seqOf(a) - seqOf(b));
    this.slider = this.root.querySelector("[type=range]");
    this.button = this.root.querySelector("[data-action=play]");
    this.slider.hidden = this.button.hidden = false;
    this.button.ariaPressed = Boolean(this.timer);
    for (const link of this.root.querySelectorAll("a[data-action]")) link.role = "button";
    this.show(seq === undefined ? this.slider.valueAsNumber : this.placeOf(seq));
  }

  // Whoever is at the last step stays at the last, and sees it if they saw the one before.
  carryOver(event) {
    if (this.slider.matches(":active")) return event.preventDefault();
    const { seq, isAtEnd } = this;
    const { top, bottom } = this.current.getBoundingClientRect();
    const scrolled = SCROLLING.map((part) => this.root.querySelector(part).scrollTop);
    const restore = () => {
      this.attach(isAtEnd ? Infinity : seq);
      this.root.classList.add("stepping");
      SCROLLING.forEach((part, n) => (this.root.querySelector(part).scrollTop = scrolled[n]));
      if (!isAtEnd) return;
      this.setAddress(location.pathname);
      if (top < innerHeight && bottom > 0) this.reveal(this.current);
    };
    document.addEventListener("refresh", restore, { once: true });
  }

  // The fragment counts before `at`, since it is the part that people edit.
  followAddress() {
    clearTimeout(this.addressTimer);
    const target = targetOf(location);
    const seq = seqIn(location);
    if (!target?.matches(".steps li, [data-at]")) return this.show(this.placeOf(seq || Infinity));
    const isWithin = seq && target.contains(this.steps[this.placeOf(seq)]);
    this.pause();
    this.show(this.placeOf(isWithin ? seq : Number(target.dataset.at) || seqOf(target)));
    this.root.classList.add("stepping");
    if (seq && !isWithin) this.setAddress(`?at=${this.seq}#${target.id}`);
    this.reveal(target, target.dataset.at ? "start" : "nearest");
  }

  setAddress(address, delay = 0) {
    clearTimeout(this.addressTimer);
    const set = () => history.replaceState(null, "", address);
    if (delay) this.addressTimer = setTimeout(set, delay);
    else set();
  }

  // On a narrow screen, replay.css keeps what is scrolled to clear of these two.
  measure() {
    for (const part of ["state", "controls"]) {
      const { offsetHeight } = this.root.querySelector(`.${part}`);
      this.root.style.setProperty(`--${part}-height`, `${offsetHeight}px`);
    }
  }

  reveal(element, block = "nearest") {
    this.measure();
    element.scrollIntoView({ block });
  }

  get isStepping() {
    return this.root.classList.contains("stepping");
  }

  get current() {
    return this.steps[this.place];
  }

  get seq() {
    return seqOf(this.current);
  }

  get isAtEnd() {
    return this.place === this.steps.length - 1;
  }

  placeOf(seq) {
    return this.steps.findLastIndex((step) => seqOf(step) <= seq);
  }

  show(place) {
    this.place = Math.max(0, Math.min(place, this.steps.length - 1));
    const { current } = this;
    this.steps.forEach((step, n) => {
      step.classList.toggle("ahead", n > this.place);
      step.ariaCurrent = n === this.place ? "step" : null;
    });
    for (const part of this.root.querySelectorAll("[data-from]")) {
      part.classList.toggle("ahead", !this.isAtEnd && Number(part.dataset.from) > this.seq);
    }
    for (const link of this.root.querySelectorAll(".index a")) {
      link.ariaCurrent = link.hash === `#${current.closest(".chapter").id}` ? "true" : null;
    }
    this.state.show(this.seq);
    this.slider.value = this.place;
    this.slider.ariaValueText = current.textContent;
    this.root.querySelector(".position b").textContent = current.firstChild.textContent;
    this.root.querySelector(".position span").textContent = `${this.place + 1} / ${this.steps.length}`;
  }

  go(place) {
    this.show(place);
    const { current } = this;
    this.root.classList.add("stepping");
    this.root.querySelector("[aria-live]").textContent = current.lastChild.textContent;
    this.reveal(current);
    // Browsers refuse so many changes of address as scrubbing would make.
    this.setAddress(`?at=${this.seq}#${current.id}`, 200);
  }

  jump(place) {
    this.pause();
    this.go(place);
  }

  play() {
    if (this.isAtEnd) this.go(0);
    this.button.ariaPressed = true;
    this.timer = setInterval(() => {
      this.go(this.place + 1);
      if (this.isAtEnd) this.pause();
    }, PLAY_STEP_MS);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.button.ariaPressed = false;
  }

  act(action) {
    const places = { first: 0, back: this.place - 1, forward: this.place + 1, last: Infinity };
    if (action !== "play") this.jump(places[action]);
    else if (this.timer) this.pause();
    else this.play();
  }

  clicked(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const target = event.target.closest("[data-action], .steps li, .index a, .question a");
    if (!target) return;
    event.preventDefault();
    if (target.dataset.action) {
      this.act(target.dataset.action);
    } else if (target.hash) {
      this.jump(this.placeOf(seqIn(target)));
      const linked = targetOf(target);
      if (linked.dataset.at) this.reveal(linked, "start");
      linked.querySelector("a").focus({ preventScroll: true });
    } else if (getSelection().isCollapsed) {
      this.jump(this.steps.indexOf(target));
    }
  }

  pressed(event) {
    const { key, target } = event;
    this.isTabbing = key === "Tab";
    const isTyping = target.matches("input:not([type=range]), select, textarea");
    // A link does not answer to the space bar, as a button does.
    const action = key === " " ? target.matches("a") && target.dataset.action : KEYS[key];
    if (isTyping || event.altKey || event.ctrlKey || event.metaKey || !action) return;
    event.preventDefault();
    this.act(action);
  }
}

const replay = new Replay();
