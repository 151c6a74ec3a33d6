import { createHash } from 'node:crypto';

export const AIRPORTS = {
  SFO: { city: 'San Francisco', lat: 37.6, lon: -122.4 },
  JFK: { city: 'New York', lat: 40.6, lon: -73.8 },
  LAX: { city: 'Los Angeles', lat: 33.9, lon: -118.4 },
  ORD: { city: 'Chicago', lat: 42.0, lon: -87.9 },
  SEA: { city: 'Seattle', lat: 47.4, lon: -122.3 },
  MIA: { city: 'Miami', lat: 25.8, lon: -80.3 },
  BOS: { city: 'Boston', lat: 42.4, lon: -71.0 },
  DEN: { city: 'Denver', lat: 39.9, lon: -104.7 },
};

const FARES = [
  { name: 'Light', markup: 1, perks: ['One small bag', 'Seat given at check-in'] },
  { name: 'Standard', markup: 1.3, perks: ['Cabin bag and checked bag', 'Choose your seat'] },
  { name: 'Flex', markup: 1.9, perks: ['Two checked bags', 'Extra legroom', 'Free changes'] },
];

const DEPARTURES = [
  { number: 101, hour: 6, stops: 0 },
  { number: 214, hour: 8, stops: 1 },
  { number: 327, hour: 11, stops: 0 },
  { number: 440, hour: 13, stops: 1 },
  { number: 553, hour: 16, stops: 0 },
  { number: 678, hour: 19, stops: 0 },
];

/** The day's flights between two airports. The same question always gets the same answer. */
export function flightsBetween(from, to) {
  const [a, b] = [AIRPORTS[from], AIRPORTS[to]];
  const airMinutes = 35 + Math.hypot(a.lat - b.lat, (a.lon - b.lon) * 0.8) * 7.5;
  return DEPARTURES.map(({ number, hour, stops }) => {
    const [minute, delay, demand] = createHash('sha1').update(`${from}${to}${number}`).digest();
    const price = 49 + airMinutes * (stops ? 0.35 : 0.55) + demand / 3;
    return {
      number: `SK${number}`,
      departs: hour * 60 + (minute % 12) * 5,
      minutes: Math.round(airMinutes / 5) * 5 + (delay % 5) * 5 + stops * 75,
      stops,
      fares: FARES.map(({ name, markup, perks }) => ({ name, perks, price: Math.round(price * markup) })),
    };
  });
}
