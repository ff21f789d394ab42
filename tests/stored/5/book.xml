<TEI><text><body><pb n='iv'/><p>The ship sailed.</p><pb n='v'/><p>The cap<pb n='vi'/>tain met a captain.</p></body></text></TEI>
