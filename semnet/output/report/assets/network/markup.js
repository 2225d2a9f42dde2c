// The parts of the view, before they hold any data.

import { say } from "./words.js";

export const markup = () => `
<div class="toolbar">
  <div class="search">
    <input id="search" type="search" dir="auto" placeholder="${say("Find a term")}" aria-label="${say("Find a term")}"
      role="combobox" aria-controls="matches" aria-expanded="false" aria-autocomplete="list"
      autocomplete="off" spellcheck="false">
    <ul id="matches" role="listbox" aria-label="${say("Matching terms")}" hidden></ul>
  </div>
  <div class="strength">
    <label for="strength">${say("Least strength")}</label>
    <input id="strength" type="range" min="0" value="0" autocomplete="off">
    <output id="links-shown" for="strength"></output>
  </div>
  <button id="reset" type="button" class="action">${say("Reset")}</button>
  <button id="save" type="button" class="action">${say("Save image")}</button>
</div>
<div class="stage">
  <canvas id="canvas" tabindex="0" role="application" aria-label="${say("Network of terms")}"
    aria-describedby="keys"></canvas>
  <button id="release" type="button" class="action" hidden>${say("Show all themes")}</button>
  <div class="zoom">
    <button id="zoom-in" type="button" aria-label="${say("Zoom in")}" title="${say("Zoom in")}">+</button>
    <button id="zoom-out" type="button" aria-label="${say("Zoom out")}" title="${say("Zoom out")}">−</button>
    <button id="zoom-fit" type="button" aria-label="${say("Fit to the window")}" title="${say("Fit to the window")}">
      <svg width="14" height="14" aria-hidden="true"><path d="M1 5V1h4M9 1h4v4M13 9v4H9M5 13H1V9"
        fill="none" stroke="currentColor" stroke-width="1.6"/></svg>
    </button>
  </div>
  <p id="keys">${say("Arrows move · + and − zoom · N and P step through terms · L through a term's links · Esc clears")}</p>
</div>
<aside id="panel" aria-label="${say("Details")}"></aside>
<p id="status" class="unseen" role="status"></p>`;
