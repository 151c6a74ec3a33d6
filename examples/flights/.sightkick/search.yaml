version: 1
name: flights

tools:
  - name: search_flights
    description: Search for one-way flights between two airports. Start here to book a flight.
    params:
      - name: origin
        required: true
        description: Airport code to leave from, e.g. SFO. The airline serves SFO, JFK, LAX, ORD, SEA, MIA, BOS and DEN.
      - name: destination
        required: true
        description: Airport code to fly to, e.g. JFK.
      - name: date
        description: Day of travel as YYYY-MM-DD. A week from today if left out.
    ensure_view: Search
    steps:
      - fill: { query: Origin, value: '{{origin}}' }
      - fill: { query: Destination, value: '{{destination}}' }
      - fill: { query: Date, value: '{{date}}' }
      - click: { query: SearchButton }
      - wait_for: { query: Flight }
    fail_on: { query: Problem, property: text }
    returns:
      description: The price is that of the cheapest fare
      list:
        rows: Flight
        fields: { flight: number, departs: departs, duration: duration, stops: stops, price: price }

  - name: list_flights
    description: List the flights that the search found.
    ensure_view: Results
    steps:
      - wait_for: { query: Flight }
    returns:
      list:
        rows: Flight
        fields: { flight: number, departs: departs, duration: duration, stops: stops, price: price }

  - name: sort_flights
    description: Put the flights in another order.
    ensure_view: Results
    params:
      - name: order
        type: enum
        values: [Cheapest, Fastest, Earliest, Recommended]
        required: true
        description: Which flights come first.
    steps:
      - choose: { query: SortButton, value: '{{order}}' }
      - wait_for: { query: 'SortButton[order="{{order}}"]' }
    returns:
      list:
        rows: Flight
        fields: { flight: number, departs: departs, duration: duration, stops: stops, price: price }

  - name: new_search
    description: Go back to the search form, where search_flights is offered.
    steps:
      - navigate: { view: Search }
