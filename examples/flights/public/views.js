/** The markup of each screen. `html` escapes every value that is not itself markup. */
class Markup extends String {}

function toMarkup(value) {
  if (Array.isArray(value)) return value.map(toMarkup).join('');
  if (value instanceof Markup) return value;
  return String(value ?? '').replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

const html = (strings, ...values) => new Markup(String.raw({ raw: strings }, ...values.map(toMarkup)));

const twoDigits = (number) => String(number).padStart(2, '0');
const clock = (minutes) => `${twoDigits(Math.floor(minutes / 60) % 24)}:${twoDigits(minutes % 60)}`;
const span = (minutes) => `${Math.floor(minutes / 60)}h ${twoDigits(minutes % 60)}m`;
const day = (date) => new Date(`${date}T12:00`).toLocaleDateString('en-US', { dateStyle: 'full' });

export const problem = (message) => html`<p class="Form_problem" role="alert">${message}</p>`;

export const search = ({ airports, date }) => html`
  <section class="Search_hero">
    <h1>Where to next?</h1>
    <p>Eight cities, six flights a day, and no surprises at the gate.</p>
  </section>
  <form class="Card_root Search_form" aria-label="Find flights">
    <label>From <input name="from" list="airports" placeholder="SFO" autocomplete="off" required /></label>
    <label>To <input name="to" list="airports" placeholder="JFK" autocomplete="off" required /></label>
    <label>Date <input name="date" type="date" value="${date}" required /></label>
    <button class="Button_primary" type="submit">Search flights</button>
    <datalist id="airports">
      ${Object.entries(airports).map(([code, { city }]) => html`<option value="${code}">${city}</option>`)}
    </datalist>
  </form>
  <h2>Popular from San Francisco</h2>
  <nav class="Search_ideas" aria-label="Popular routes">
    ${['JFK', 'SEA', 'MIA', 'DEN'].map(
      (code) =>
        html`<a href="/flights?from=SFO&to=${code}&date=${date}"><b>${code}</b>${airports[code].city}</a>`,
    )}
  </nav>
`;

export const results = ({ airports, from, to, date }) => html`
  <div class="Page_heading">
    <div>
      <h1>${airports[from].city} to ${airports[to].city}</h1>
      <p>${day(date)} · <a href="/">Change search</a></p>
    </div>
    <button class="Button_quiet" id="sort" aria-haspopup="menu" disabled>Sort: Recommended</button>
  </div>
  <ul class="Results_list" aria-label="Flights" aria-busy="true">
    ${Array(4).fill(html`<li class="Card_root Results_skeleton"></li>`)}
  </ul>
`;

const leg = ({ number, departs, minutes, stops }, { from, to }) => html`
  <span class="flight-number">${number}</span>
  <div class="Leg_end"><time class="departs">${clock(departs)}</time>${from}</div>
  <div class="Leg_path">
    <span class="duration">${span(minutes)}</span>
    <span class="stops">${stops ? '1 stop' : 'Nonstop'}</span>
  </div>
  <div class="Leg_end"><time class="arrives">${clock(departs + minutes)}</time>${to}</div>
`;

export const flightRow = (flight, trip) => html`
  <li class="Card_root Leg_root" data-testid="flight">
    ${leg(flight, trip)}
    <div class="Leg_end"><strong class="price">$${flight.fares[0].price}</strong>and up</div>
    <button class="Button_primary" value="${flight.number}">Select</button>
  </li>
`;

export const sortMenu = (orders, current) => html`
  <div class="Menu_root" role="menu" aria-label="Sort by" popover>
    ${orders.map((name) => html`<button role="menuitemradio" aria-checked="${name === current}">${name}</button>`)}
  </div>
`;

export const fareDialog = ({ number, fares }) => html`
  <dialog class="Card_root Fares_dialog" aria-label="Choose a fare">
    <form method="dialog">
      <div class="Page_heading">
        <h2>Choose a fare on ${number}</h2>
        <button class="Button_quiet" aria-label="Close">✕</button>
      </div>
      <div class="Fares_grid">
        ${fares.map(
          ({ name, price, perks }) => html`
            <article class="Fares_card" data-testid="fare">
              <h3>${name}</h3>
              <strong class="price">$${price}</strong>
              <ul>
                ${perks.map((perk) => html`<li>${perk}</li>`)}
              </ul>
              <button class="Button_primary" value="${name}">Choose</button>
            </article>
          `,
        )}
      </div>
    </form>
  </dialog>
`;

const PROBLEMS = {
  card: 'That card was declined. Nothing has been booked.',
  passenger: 'Enter the name of the passenger.',
};

export const checkout = (trip, flight, fare) => html`
  <div class="Page_heading">
    <div>
      <h1>Who is flying?</h1>
      <p>${day(trip.date)}</p>
    </div>
  </div>
  <section class="Card_root Leg_root" aria-label="Your trip">
    ${leg(flight, trip)}
    <div class="Leg_end"><strong class="price">$${fare.price}</strong>${fare.name}</div>
  </section>
  <form class="Card_root Checkout_form" aria-label="Checkout" method="post" action="/bookings">
    ${['from', 'to', 'date', 'flight', 'fare'].map(
      (name) => html`<input type="hidden" name="${name}" value="${trip[name]}" />`,
    )}
    <label>Passenger <input name="passenger" value="${trip.passenger}" autocomplete="off" required /></label>
    <label>
      Seat
      <select name="seat">
        <option>Any</option>
        <option>Window</option>
        <option>Aisle</option>
      </select>
    </label>
    <label>
      Card number
      <input name="card" inputmode="numeric" placeholder="4242 4242 4242 4242" autocomplete="off" />
    </label>
    <button class="Button_primary" type="submit">Book flight</button>
    <small>Only the test card shown is accepted. Leave it empty to pay at the airport.</small>
    ${trip.problem && problem(PROBLEMS[trip.problem])}
  </form>
`;

export const booking = (trip) => html`
  <div class="Page_heading">
    <div>
      <h1>You are booked</h1>
      <p>${day(trip.date)} · <a href="/">Book another flight</a></p>
    </div>
  </div>
  <article class="Card_root Ticket_root" aria-label="Booking">
    <header>Booking reference <strong class="reference">${trip.reference}</strong></header>
    <div class="Leg_root">${leg(trip.flight, trip)}</div>
    <footer>
      <p>Passenger <b class="passenger">${trip.passenger}</b></p>
      <p>Fare <b class="fare">${trip.fare.name}</b></p>
      <p>Seat <b class="seat">${trip.seat}</b></p>
      <p>Total <b class="total">$${trip.fare.price}</b></p>
      <p>Payment <b class="payment">${trip.paid ? 'Paid by card' : 'Due at the airport'}</b></p>
    </footer>
  </article>
`;

export const notFound = () => html`
  <section class="Search_hero">
    <h1>Nothing flies here</h1>
    <p><a href="/">Search for a flight</a></p>
  </section>
`;
