version: 1

# Global, because search_flights starts on another view and reads these rows.
components:
  - name: Flight
    selector: '[data-testid="flight"]'
    properties:
      - { name: number, extract: { from: component, path: Number.text } }
      - { name: departs, extract: { from: component, path: Departs.text } }
      - { name: duration, extract: { from: component, path: Duration.text } }
      - { name: stops, extract: { from: component, path: Stops.text } }
      - { name: price, extract: { from: component, path: Price.text } }
    children:
      - $ref: Number
      - $ref: Departs
      - $ref: Price
      - name: Duration
        selector: .duration
        properties:
          - { name: text, extract: { from: dom.text } }
      - name: Stops
        selector: .stops
        properties:
          - { name: text, extract: { from: dom.text } }
      - { name: SelectButton, selector: button }

views:
  - name: Results
    route: /flights
    url: http://localhost:4710/flights?from=SFO&to=JFK
    memory:
      - The flights arrive about half a second after the page.
    components:
      - name: SortButton
        selector: '#sort'
        properties:
          - { name: order, extract: { from: dom.text, pattern: 'Sort: (.+)' } }

      - name: Fare
        description: A card in the dialog that a flight's Select button opens.
        selector: dialog [data-testid="fare"]
        properties:
          - { name: name, extract: { from: component, path: FareName.text } }
        children:
          - name: FareName
            selector: h3
            properties:
              - { name: text, extract: { from: dom.text } }
          - { name: ChooseButton, selector: button }
