version: 1

views:
  - name: Search
    route: /
    url: http://localhost:4710/
    components:
      - name: SearchForm
        selector: form[aria-label="Find flights"]
        children:
          - { name: Origin, selector: 'input[name="from"]' }
          - { name: Destination, selector: 'input[name="to"]' }
          - { name: Date, selector: 'input[name="date"]' }
          - { name: SearchButton, selector: 'button[type="submit"]' }
