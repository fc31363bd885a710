- nodeset:
    name: small
    nodes:
      - name: main
        label: debian

- nodeset:
    name: large
    nodes:
      - name: main
        label: nested-ubuntu
