version: 1

# Global, because book_flight starts on another view and reads the reference.
components:
  - name: Ticket
    selector: article[aria-label="Booking"]
    properties:
      - { name: reference, extract: { from: component, path: Reference.text } }
      - { name: flight, extract: { from: component, path: Number.text } }
      - { name: departs, extract: { from: component, path: Departs.text } }
      - { name: passenger, extract: { from: component, path: Traveller.text } }
      - { name: total, extract: { from: component, path: Total.text } }
      - { name: payment, extract: { from: component, path: Payment.text } }
    children:
      - $ref: Number
      - $ref: Departs
      - name: Reference
        selector: .reference
        properties:
          - { name: text, extract: { from: dom.text } }
      - name: Traveller
        selector: .passenger
        properties:
          - { name: text, extract: { from: dom.text } }
      - name: Total
        selector: .total
        properties:
          - { name: text, extract: { from: dom.text } }
      - name: Payment
        selector: .payment
        properties:
          - { name: text, extract: { from: dom.text } }

views:
  - name: Booking
    route: /bookings/:reference
