version: 1

tools:
  - name: select_fare
    description: Choose a flight and a fare, and go to the checkout. Nothing is booked yet.
    ensure_view: Results
    params:
      - name: flight
        required: true
        description: The `flight` of one of the results, e.g. SK101.
      - name: fare
        type: enum
        values: [Light, Standard, Flex]
        required: true
        description: Light has no checked bag, Standard has one, and Flex can be changed for free.
    steps:
      - click: { query: 'Flight[number="{{flight}}" i] SelectButton' }
      - click: { query: 'Fare[name="{{fare}}"] ChooseButton' }
      - wait_for: { query: Trip }
    returns:
      description: The total to pay
      value: { query: Trip, property: total }

  - name: book_flight
    description: Book the selected fare for one passenger.
    ensure_view: Checkout
    params:
      - name: passenger
        required: true
        description: The passenger's full name, e.g. Amelia Earhart.
      - name: seat
        type: enum
        values: [Window, Aisle, Any]
        description: Where the passenger likes to sit.
      - name: card_number
        secret: true
        description: The card to charge, e.g. 4242424242424242. Leave it out to pay at the airport.
    steps:
      - fill: { query: Passenger, value: '{{passenger}}' }
      - fill: { query: Seat, value: '{{seat}}' }
      - fill: { query: CardNumber, value: '{{card_number}}' }
      - click: { query: BookButton } # Posts the form: the run goes on in the next page.
      - wait_for: { query: Ticket }
    fail_on: { query: Problem, property: text }
    returns:
      description: The booking reference
      value: { query: Ticket, property: reference }

  - name: get_booking
    description: Read the booking that is on screen.
    ensure_view: Booking
    returns:
      object:
        reference: { query: Ticket, property: reference }
        passenger: { query: Ticket, property: passenger }
        flight: { query: Ticket, property: flight }
        departs: { query: Ticket, property: departs }
        total: { query: Ticket, property: total, type: number }
        payment: { query: Ticket, property: payment }
