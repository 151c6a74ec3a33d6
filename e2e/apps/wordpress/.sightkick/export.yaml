version: 1
name: wordpress
tools:
  - name: export_posts
    description: Download every post as an XML file.
    effect: read
    steps:
      - goto: { url: /wp-admin/export.php }
      - click: { query: ExportPosts }
      - click: { query: DownloadExport }
    returns: { download: true }
