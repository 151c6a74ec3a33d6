import * as views from './views.js';

const ORDERS = {
  Recommended: () => 0,
  Cheapest: (a, b) => a.fares[0].price - b.fares[0].price,
  Fastest: (a, b) => a.minutes - b.minutes,
  Earliest: (a, b) => a.departs - b.departs,
};
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

const main = document.querySelector('main');
const api = (path) => fetch(`/api/${path}`).then((response) => response.json());
const airports = await api('airports');

function go(url) {
  history.pushState(null, '', url);
  render();
}

/** Puts a menu or a dialog at the end of the body, where no card can clip it. */
function portal(markup) {
  document.body.insertAdjacentHTML('beforeend', markup);
  return document.body.lastElementChild;
}

function airportCode(typed) {
  const wanted = typed.trim().toUpperCase();
  return Object.keys(airports).find((code) => [code, airports[code].city.toUpperCase()].includes(wanted));
}

function showSearch(page, { date }) {
  page.innerHTML = views.search({ airports, date });
  const form = page.querySelector('form');
  form.onsubmit = (event) => {
    event.preventDefault();
    form.querySelector('[role=alert]')?.remove();
    const refuse = (message) => form.insertAdjacentHTML('beforeend', views.problem(message));
    const typed = [form.from.value, form.to.value];
    const unknown = typed.find((place) => !airportCode(place));
    const [from, to] = typed.map(airportCode);
    if (unknown) refuse(`We do not fly to ${unknown}. Try ${Object.keys(airports).join(', ')}.`);
    else if (from === to) refuse('Choose two different airports.');
    else go(`/flights?${new URLSearchParams({ from, to, date: form.date.value })}`);
  };
}

function openSortMenu(button, current, onChoose) {
  const menu = portal(views.sortMenu(Object.keys(ORDERS), current));
  const { bottom, right } = button.getBoundingClientRect();
  menu.style.inset = `${bottom + 6}px ${document.documentElement.clientWidth - right}px auto auto`;
  menu.ontoggle = ({ newState }) => newState === 'closed' && menu.remove();
  menu.onclick = ({ target }) => {
    if (target === menu) return;
    menu.hidePopover();
    onChoose(target.textContent.trim());
  };
  menu.onkeydown = (event) => {
    const next = { ArrowDown: 'nextElementSibling', ArrowUp: 'previousElementSibling' }[event.key];
    if (!next) return;
    event.preventDefault();
    event.target[next]?.focus();
  };
  menu.showPopover();
  menu.querySelector('[aria-checked=true]').focus();
}

function openFares(flight, trip) {
  const dialog = portal(views.fareDialog(flight));
  dialog.onclose = () => dialog.remove();
  dialog.onsubmit = ({ submitter: { value: fare } }) => {
    if (fare) go(`/checkout?${new URLSearchParams({ ...trip, flight: flight.number, fare })}`);
  };
  dialog.showModal();
}

async function showResults(page, trip) {
  if (!airports[trip.from] || !airports[trip.to]) return showNotFound(page);
  page.innerHTML = views.results({ ...trip, airports });
  const flights = await api(`flights${location.search}`);
  const [list, sort] = [page.querySelector('ul'), page.querySelector('#sort')];
  const showSorted = (order) => {
    const rows = flights.toSorted(ORDERS[order]).map((flight) => views.flightRow(flight, trip));
    list.innerHTML = rows.join('');
    sort.textContent = `Sort: ${order}`;
    sort.onclick = () => openSortMenu(sort, order, showSorted);
  };
  showSorted('Recommended');
  list.ariaBusy = sort.disabled = false;
  list.onclick = ({ target }) => {
    const flight = flights.find(({ number }) => number === target.value);
    if (flight) openFares(flight, trip);
  };
}

async function showCheckout(page, trip) {
  const flight = (await api(`flights${location.search}`)).find(({ number }) => number === trip.flight);
  const fare = flight?.fares.find(({ name }) => name === trip.fare);
  if (!fare) return showNotFound(page);
  page.innerHTML = views.checkout(trip, flight, fare);
  const { card } = page.querySelector('form');
  card.oninput = () => (card.value = card.value.replace(/\D/g, '').replace(/\d{4}(?=\d)/g, '$& '));
}

async function showBooking(page) {
  const bookings = await api('bookings');
  const booking = bookings.find(({ reference }) => location.pathname === `/bookings/${reference}`);
  page.innerHTML = booking ? views.booking(booking) : views.notFound();
}

function showNotFound(page) {
  page.innerHTML = views.notFound();
}

const SCREENS = { '': showSearch, flights: showResults, checkout: showCheckout, bookings: showBooking };

/** Each screen gets an element of its own, so a late answer cannot draw over the next screen. */
function render() {
  const page = document.createElement('div');
  main.replaceChildren(page);
  const date = new Date(Date.now() + WEEK_MS).toISOString().slice(0, 10);
  const show = SCREENS[location.pathname.split('/')[1]] ?? showNotFound;
  show(page, { date, ...Object.fromEntries(new URLSearchParams(location.search)) });
}

addEventListener('popstate', render);
addEventListener('click', (event) => {
  const link = event.target.closest('a');
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(link.href);
});
render();
