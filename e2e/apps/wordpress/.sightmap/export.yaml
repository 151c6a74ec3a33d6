version: 1
views:
  - name: Export
    route: /wp-admin/export.php
    components:
      - { name: ExportPosts, selector: '#export-filters [name="content"][value="posts"]' }
      - { name: DownloadExport, selector: '#export-filters #submit' }
