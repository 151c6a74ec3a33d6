version: 1

# Global, because select_fare starts on another view and reads the total.
components:
  - name: Trip
    selector: section[aria-label="Your trip"]
    properties:
      - { name: total, extract: { from: component, path: Price.text } }
    children:
      - $ref: Price

views:
  - name: Checkout
    route: /checkout
    url: http://localhost:4710/checkout?from=SFO&to=JFK&flight=SK101&fare=Standard
    memory:
      - The form is posted to the server, so booking loads a new page.
    components:
      - name: CheckoutForm
        selector: form[aria-label="Checkout"]
        children:
          - { name: Passenger, selector: 'input[name="passenger"]' }
          - { name: Seat, selector: 'select[name="seat"]' }
          - { name: CardNumber, selector: 'input[name="card"]', privacy: mask }
          - { name: BookButton, selector: 'button[type="submit"]' }
