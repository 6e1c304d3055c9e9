<scope name="fulfil">
  <faultHandlers>
    <catch faultName="o:soldOut"><sequence><compensateScope target="pay"/><rethrow/></sequence></catch>
    <catchAll><compensate/></catchAll>
  </faultHandlers>
  <terminationHandler><empty name="tidy"/></terminationHandler>
  <eventHandlers>
    <onEvent partnerLink="client" operation="cancel" variable="cancellation" messageType="o:Order">
      <correlations><correlation set="key"/></correlations>
      <scope><exit/></scope>
    </onEvent>
    <onAlarm><for>'PT1H'</for><repeatEvery>'PT10M'</repeatEvery><scope><empty name="remind"/></scope></onAlarm>
  </eventHandlers>
  <sequence>
    <invoke name="pay" partnerLink="bank" operation="pay" inputVariable="order">
      <compensationHandler><empty name="refund"/></compensationHandler>
    </invoke>
    <if name="size">
      <condition>$order.id &lt; 10</condition>
      <while><condition>$order.id &lt; 5</condition>
        <assign name="count"><copy><from>$order.id + 1</from><to variable="order" part="id"/></copy></assign>
      </while>
      <elseif>
        <condition>$order.id &lt; 100</condition>
        <repeatUntil><wait><for>'PT1S'</for></wait><condition>$order.id > 0</condition></repeatUntil>
      </elseif>
    </if>
    <pick>
      <onMessage partnerLink="client" operation="confirm" variable="order">
        <correlations><correlation set="key"/></correlations>
        <forEach counterName="i" parallel="yes">
          <startCounterValue>1</startCounterValue><finalCounterValue>$order.id</finalCounterValue>
          <completionCondition><branches successfulBranchesOnly="yes">2</branches></completionCondition>
          <scope><flow><empty name="pack"/><empty name="label"/></flow></scope>
        </forEach>
      </onMessage>
      <onAlarm>
        <until>'2040-01-01'</until>
        <forEach counterName="i" parallel="no">
          <startCounterValue>1</startCounterValue><finalCounterValue>3</finalCounterValue>
          <scope isolated="yes"><throw faultName="o:soldOut"/></scope>
        </forEach>
      </onAlarm>
    </pick>
  </sequence>
</scope>
