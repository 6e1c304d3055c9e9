<order>
  <orderID>1</orderID>
  <customerID>4711</customerID>
  <items>
    <item><sku>tea</sku><quantity>2</quantity><price>4.50</price></item>
    <item><sku>pot</sku><quantity>1</quantity><price>19.90</price></item>
  </items>
</order>
