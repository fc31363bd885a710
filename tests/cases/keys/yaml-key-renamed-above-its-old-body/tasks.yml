- name: Read the labels
  become: true
  xml:
    path: /etc/guest.xml
    content: attribute
    xpath: /domain/label

- name: Show them
  debug:
    var: labels
