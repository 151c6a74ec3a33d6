version: 1
views:
  - name: Media
    route: /wp-admin/upload.php
    components:
      - { name: MediaCaption, selector: '.attachment-details [data-setting="caption"] textarea' }
