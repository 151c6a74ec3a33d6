version: 1
components:
  - { name: NextPage, selector: '#layout-list .pagenav a.nextpage' }
