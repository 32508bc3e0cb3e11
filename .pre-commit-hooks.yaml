- id: dialc
  name: dialc check
  description: Checks DIAL and WUCE files with the dialc on the PATH
  entry: dialc check --
  language: system
  files: \.(dial|dial\.xml|wuce|wuce\.json|wuce\.xml)$
