version: 1

memory:
  - Class names such as Card_root__x7Kq2 change with every build. Never select by them.

components:
  - name: Problem
    description: Why the site refused a form.
    selector: '[role="alert"]'
    properties:
      - { name: text, extract: { from: dom.text } }

# Parts that the results, the checkout and the booking share.
definitions:
  - name: Number
    selector: .flight-number
    properties:
      - { name: text, extract: { from: dom.text } }
  - name: Departs
    selector: .departs
    properties:
      - { name: text, extract: { from: dom.text } }
  - name: Price
    selector: .price
    properties:
      - { name: text, extract: { from: dom.text } }
