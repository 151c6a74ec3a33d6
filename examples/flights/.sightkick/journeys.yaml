version: 1

journeys:
  - name: book_a_flight
    description: From a search to a confirmed booking.
    steps:
      - search_flights
      - { tool: sort_flights, reason: Bring the best flight to the top }
      - { tool: select_fare, reason: Choose one of these flights and a fare }
      - { tool: book_flight, reason: Name the passenger and book }
      - { tool: get_booking, reason: Check the details of the booking }
